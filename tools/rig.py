"""What the measuring scripts share: where things are, how to run Mark9, and a load to run beside it."""
import contextlib
import json
import os
import pathlib
import shlex
import subprocess
import sys
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parent.parent
MARK9 = shlex.split(os.environ.get("MARK9", "")) or [str(ROOT / "mark9")]
CLI_JAR = MARK9[-1] if MARK9[-1].endswith(".jar") else str(ROOT / "harness-cli/target/mark9.jar")
JAR = os.environ.get("BENCHMARKS", str(ROOT / "harness-samples/target/benchmarks.jar"))

STEADY_LOAD = "while True: pass"
ON_OFF_LOAD = """
import random, time
while True:
    end = time.monotonic() + random.uniform(0.2, 1.5)
    while time.monotonic() < end: pass
    time.sleep(random.uniform(0.2, 1.5))
"""


def mark9(*arguments, command=MARK9, statuses=(0, 1)):
    """Runs a command and returns its result file, with the wall time and the exit status added."""
    start = time.monotonic()
    done = subprocess.run([*command, *arguments, "--format", "json"], capture_output=True, text=True)
    wall = time.monotonic() - start
    if done.returncode not in statuses:
        sys.exit(done.stderr)
    if "KEEP" in os.environ:
        with tempfile.NamedTemporaryFile("w", suffix=".json", dir=os.environ["KEEP"], delete=False) as kept:
            kept.write(done.stdout)
    return {**json.loads(done.stdout), "wall": wall, "status": done.returncode}


@contextlib.contextmanager
def load(program):
    """Keeps a Python program running on every core."""
    loops = [subprocess.Popen([sys.executable, "-c", program]) for _ in range(os.cpu_count() if program else 0)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def nanos(value):
    """A time in the unit that suits it."""
    for unit, size in [("s", 1e9), ("ms", 1e6), ("µs", 1e3), ("ns", 1)]:
        if value >= 0.9995 * size or size == 1:
            return f"{value / size:.3g} {unit}"


def table(*rows):
    """A Markdown table whose first row is its head."""
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])
