#!/usr/bin/env python3
"""Measures Mark9 itself: the figures in docs/accuracy.md come from here.

Usage: tools/accuracy.py EXPERIMENT... Run nothing else on the machine meanwhile.
MARK9 and BENCHMARKS override the command and the jar.
"""
import collections
import contextlib
import json
import os
import pathlib
import shlex
import statistics
import subprocess
import sys
import tempfile
import time

ROOT = pathlib.Path(__file__).resolve().parent.parent
MARK9 = shlex.split(os.environ.get("MARK9", "")) or [str(ROOT / "mark9")]
JAR = os.environ.get("BENCHMARKS", str(ROOT / "harness-samples/target/benchmarks.jar"))
ALARMS = {"eliminated", "no-steady-state", "level-shift"}

STEADY_LOAD = "while True: pass"
ON_OFF_LOAD = """
import random, time
while True:
    end = time.monotonic() + random.uniform(0.2, 1.5)
    while time.monotonic() < end: pass
    time.sleep(random.uniform(0.2, 1.5))
"""


def mark9(*arguments):
    """Runs a command and returns its result file, with the wall time added."""
    start = time.monotonic()
    done = subprocess.run([*MARK9, *arguments, "--format", "json"], capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(done.stderr)
    if "KEEP" in os.environ:
        with tempfile.NamedTemporaryFile("w", suffix=".json", dir=os.environ["KEEP"], delete=False) as kept:
            kept.write(done.stdout)
    return {**json.loads(done.stdout), "wall": time.monotonic() - start}


def by_name(run):
    return {result["benchmark"].rsplit(".", 1)[1]: result for result in run["results"]}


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


def warm():
    """Default settings against a 20 s warm-up."""
    quick = by_name(mark9("run", JAR, "--include", "JdkBench"))
    long = by_name(mark9("run", JAR, "--include", "JdkBench", "--warmup", "20s"))
    for name, result in quick.items():
        a, b = result["timeNs"], long[name]["timeNs"]
        print(f"{name:12} {result['elapsedSeconds']:4.1f} s  {a['value']:.4g} [{a['low']:.4g}, {a['high']:.4g}]"
              f"  warmed {b['value']:.4g} [{b['low']:.4g}, {b['high']:.4g}]  {a['value'] / b['value'] - 1:+.1%}"
              f"  overlap={a['low'] <= b['high'] and b['low'] <= a['high']}")
    print("median seconds a case:", round(statistics.median(r["elapsedSeconds"] for r in quick.values()), 1))


def known():
    """Known answers, idle and beside a busy loop on every core."""
    for label, program, include in [("idle", "", "KnownAnswers|JdkBench.allocate"), ("busy", STEADY_LOAD, "KnownAnswers.*(rare|hain$)")]:
        with load(program):
            results = by_name(mark9("run", JAR, "--include", include))
        ns = {name: result["timeNs"]["value"] for name, result in results.items()}
        print(label, {name: float(f"{value:.4g}") for name, value in ns.items()})
        for slow, fast in [("chainTimesFour", "chain"), ("rareCost", "chain"), ("rareLongCost", "longChain")]:
            if slow in ns:
                print(f"  {slow} / {fast} = {ns[slow] / ns[fast]:.3f}")
        if "allocate" in results:
            print("  bytes for new byte[1024]:", results["allocate"]["bytesPerOp"])


def planted():
    """Slowdowns of known size, ten runs each."""
    for percent, threshold, program in [(5, "2%", ""), (3, "1%", ""), (10, "2%", ON_OFF_LOAD)]:
        with load(program):
            runs = [mark9("compare", JAR, JAR, "--include", "Planted", "--threshold", threshold,
                          f"--new-jvm-arg=-Dsteps={1000 + 10 * percent}") for _ in range(10)]
        ratios = [run["comparisons"][0]["ratio"]["value"] for run in runs]
        print(f"+{percent}% threshold {threshold} {'loaded' if program else 'idle'}:",
              dict(collections.Counter(run["comparisons"][0]["verdict"] for run in runs)),
              f"read {min(ratios) - 1:+.1%} to {max(ratios) - 1:+.1%},",
              f"seconds median {statistics.median(r['wall'] for r in runs):.0f} max {max(r['wall'] for r in runs):.0f}")


def identical():
    """Forty comparisons of a jar with itself, each a table of its own."""
    for name in ["hashMapMiss", "regex", "stream", "sort", "log"]:
        runs = [mark9("compare", JAR, JAR, "--include", f"JdkBench.{name}$") for _ in range(8)]
        alarms = [w["id"] for run in runs for result in run["results"] for w in result["warnings"] if w["id"] in ALARMS]
        print(name, dict(collections.Counter(run["comparisons"][0]["verdict"] for run in runs)), "alarms", alarms,
              f"seconds median {statistics.median(r['wall'] for r in runs):.0f} max {max(r['wall'] for r in runs):.0f}")


def healthy():
    """Warnings on healthy code, six runs of each workload."""
    results = [result for _ in range(6) for result in mark9("run", JAR, "--include", "JdkBench")["results"]]
    print(len(results), "runs;", dict(collections.Counter(w["id"] for result in results for w in result["warnings"])))
    print("alarms:", [(r["benchmark"], w["message"]) for r in results for w in r["warnings"] if w["id"] in ALARMS])


EXPERIMENTS = {f.__name__: f for f in (warm, known, planted, identical, healthy)}

if __name__ == "__main__":
    if not sys.argv[1:] or not set(sys.argv[1:]) <= set(EXPERIMENTS):
        sys.exit(__doc__ + "".join(f"\n  {name:10} {f.__doc__}" for name, f in EXPERIMENTS.items()))
    sys.stdout.reconfigure(line_buffering=True)
    for experiment in sys.argv[1:]:
        print("==", experiment)
        EXPERIMENTS[experiment]()
