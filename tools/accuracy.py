#!/usr/bin/env python3
"""Measures Mark9 itself, on benchmarks whose answers are known and at scale.

Usage: tools/accuracy.py EXPERIMENT... Run `mvn verify` first, and nothing else on the machine meanwhile.
MARK9 and BENCHMARKS override the command and the jar.
"""
import collections
import json
import math
import os
import pathlib
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile

from rig import CLI_JAR, JAR, MARK9, ON_OFF_LOAD, ROOT, STEADY_LOAD, load, mark9

LIBRARIES = ROOT / "harness-cli/target/test-libraries"
JMH_SAMPLES = """01.wellHelloThere 03.measureUnshared 08.baseline 08.measureWrong 08.measureRight 09.measureWrong
09.measureRight_1 09.measureRight_2 10.measureWrong_1 10.measureWrong_2 10.measureRight 11.measureRight
11.measureWrong_100 16.dontinline 16.exclude 16.inline 21.consume_0064 36.sorted 36.unsorted 37.rowFirst""".split()
BUDGET = "--max-time=24s"
ALARMS = {"eliminated", "no-steady-state", "level-shift"}


def by_name(run):
    return {result["benchmark"].rsplit(".", 1)[1]: result for result in run["results"]}


def known():
    """Known answers, idle and beside a busy loop on every core."""
    for label, program, include in [("idle", "", "KnownAnswers|Lesson01Everyday.allocate"), ("busy", STEADY_LOAD, "KnownAnswers.*(rare|hain$)")]:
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
    for percent, threshold, program in [(3, "1%", ""), (10, "2%", ON_OFF_LOAD)]:
        with load(program):
            runs = [mark9("compare", JAR, JAR, "--include", "Planted", "--threshold", threshold, BUDGET,
                          f"--new-jvm-arg=-Dsteps={1000 + 10 * percent}", statuses=(0, 1, 3)) for _ in range(10)]
        ratios = [run["comparisons"][0]["ratio"]["value"] for run in runs]
        print(f"+{percent}% threshold {threshold} {'loaded' if program else 'idle'}:",
              dict(collections.Counter(run["comparisons"][0]["verdict"] for run in runs)),
              f"read {min(ratios) - 1:+.1%} to {max(ratios) - 1:+.1%},",
              f"seconds median {statistics.median(r['wall'] for r in runs):.0f} max {max(r['wall'] for r in runs):.0f}")


def identical():
    """Forty comparisons of a jar with itself, each a table of its own."""
    for name in ["hashMapMiss", "regex", "stream", "sort", "log"]:
        runs = [mark9("compare", JAR, JAR, "--include", f"Lesson01Everyday.{name}$", BUDGET, statuses=(0, 1, 3)) for _ in range(8)]
        alarms = [w["id"] for run in runs for result in run["results"] for w in result["warnings"] if w["id"] in ALARMS]
        print(name, dict(collections.Counter(run["comparisons"][0]["verdict"] for run in runs)), "alarms", alarms,
              f"seconds median {statistics.median(r['wall'] for r in runs):.0f} max {max(r['wall'] for r in runs):.0f}")


def threads():
    """Eight CPU-bound threads against one, five runs."""
    for _ in range(5):
        results = mark9("run", JAR, "--include", "Lesson07Threads.compute", "--threads", "1,8", "--preset", "quick")["results"]
        rates = [result["mode"]["threads"] / result["timeNs"]["value"] for result in results]
        print(f"plain {rates[1] / rates[0]:.2f}x, with per-call set-up {rates[3] / rates[2]:.2f}x")


def jmh():
    """JMH's own samples under JMH and under Mark9, in turn, four times."""
    samples = str(LIBRARIES / "jmh-samples.jar")
    libraries = os.pathsep.join(str(LIBRARIES / f"{name}.jar") for name in ["jmh-core", "jopt-simple", "commons-math3"])
    for name in JMH_SAMPLES:
        theirs, ours = [], []
        for _ in range(4):
            flags = [f"JMHSample_{name.replace('.', '_.*[.]')}$", "-bm", "avgt", "-tu", "ns"]
            with tempfile.TemporaryDirectory() as folder:
                result = pathlib.Path(folder, "jmh.json")
                subprocess.run(["java", "-cp", samples + os.pathsep + libraries, "org.openjdk.jmh.Main", *flags,
                                *"-f 1 -wi 2 -i 3 -w 500ms -r 500ms -rf json -rff".split(), result], capture_output=True, check=True)
                theirs.append(json.loads(result.read_text())[0]["primaryMetric"]["score"])
            ours.append(mark9("jmh", samples, *flags, "--cp", libraries, "--preset", "quick")["results"][0])
        raw = [result["rawNs"] for result in ours]
        gap = statistics.mean(raw) - statistics.mean(theirs)
        noise = 2.45 * math.sqrt((statistics.variance(raw) + statistics.variance(theirs)) / 4)  # t at 95%, 6 degrees
        print(f"{name:22} JMH {min(theirs):.3g} to {max(theirs):.3g}  raw {min(raw):.3g} to {max(raw):.3g}"
              f"  {gap / statistics.mean(theirs):+.0%} {'agrees' if abs(gap) <= noise else 'DIFFERS'}"
              f"  eliminated {sum(w['id'] == 'eliminated' for result in ours for w in result['warnings'])}/4")


def api():
    """The assertions and the time they take, in 50 JVMs."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["javac", "-cp", CLI_JAR, "-d", folder, ROOT / "tools/ApiTrial.java"], check=True)
        lines = [line.split() for _ in range(50) for line in subprocess.check_output(
            ["java", "-cp", CLI_JAR + os.pathsep + folder, "ApiTrial"], text=True).splitlines()]
    for trial in dict.fromkeys(line[0] for line in lines):
        own = [line for line in lines if line[0] == trial]
        seconds = [float(line[2]) for line in own]
        print(trial, dict(collections.Counter(line[1] for line in own)), f"seconds median {statistics.median(seconds):.2f} max {max(seconds):.2f}")


def timed(*command):
    start = time.monotonic()
    said = subprocess.run(["java", "-Xmx256m", *command], capture_output=True, text=True, check=True).stdout
    return f"{time.monotonic() - start:.1f} s", said


def listing():
    """Listing a 50 MB jar: the samples, filled up with the JDK's classes."""
    with tempfile.TemporaryDirectory() as folder:
        folder = pathlib.Path(folder)
        home = pathlib.Path(shutil.which("java")).resolve().parent.parent
        subprocess.run([home / "bin/jimage", "extract", "--dir", folder / "jdk", home / "lib/modules"], check=True)
        big = pathlib.Path(shutil.copy(JAR, folder / "big.jar"))
        with zipfile.ZipFile(big, "a", zipfile.ZIP_DEFLATED) as jar:
            for file in (folder / "jdk").glob("*/*/**/*.class"):
                if big.stat().st_size < 48e6:  # the directory adds the rest
                    jar.write(file, pathlib.Path(*file.relative_to(folder / "jdk").parts[1:]))
        print(f"{big.stat().st_size / 1e6:.0f} MB:", [timed("-jar", CLI_JAR, "list", big)[0] for _ in range(5)])


def scale():
    """Replayed runs of many cases in a 256 MB heap."""
    with tempfile.TemporaryDirectory() as folder:
        folder = pathlib.Path(folder)
        for cases in ["100", "500", "1000"]:
            result, page = folder / "result.json", folder / "result.html"
            run = timed("-cp", CLI_JAR + os.pathsep + str(ROOT / "harness-core/target/test-classes"), "dev.mark9.internal.ReplayedRun", cases, result)
            print(f"{cases} cases: run {run[0]}, {run[1].strip()}, file {result.stat().st_size / 1e6:.1f} MB;",
                  "report", timed("-jar", CLI_JAR, "report", result)[0] + ";",
                  "html", timed("-jar", CLI_JAR, "report", result, "--format=html", "--output", page)[0], f"{page.stat().st_size / 1e6:.1f} MB,",
                  "opened in", timed_page(page, folder))


def endings():
    """How soon a hung case is given up, and how soon a fork follows its parent, in a loop without safepoints."""
    with tempfile.TemporaryDirectory() as folder:
        source = pathlib.Path(folder, "B.java")
        source.write_text("""class B {
            @dev.mark9.Benchmark void m() {
                long sum = 0;
                for (int i = 0; i < 20_000; i++) sum += spin(10);
                System.out.println("pid " + ProcessHandle.current().pid());
                while (sum != 42) sum += spin(Integer.MAX_VALUE);
            }
            static long spin(int n) { long x = 1; for (int i = 0; i < n; i++) for (int j = 0; j < 1000; j++) x = x * x + j; return x; }
        }""")
        subprocess.run(["javac", "-cp", CLI_JAR, source], check=True)
        for ending in [None, signal.SIGTERM, signal.SIGKILL]:
            parent = subprocess.Popen([*MARK9, "run", folder, "--preset=smoke", "--timeout=3s", "--jvm-arg=-XX:+UseSerialGC"],
                                      stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
            fork = pathlib.Path("/proc", next(line.split()[1] for line in parent.stderr if line.startswith("pid ")), "exe")
            start = time.monotonic()
            if ending:
                parent.send_signal(ending)
            while fork.exists():
                time.sleep(0.01)
            print(ending.name if ending else "--timeout 3s", f"fork gone after {time.monotonic() - start:.1f} s")
            parent.communicate()


def timed_page(page, folder):
    """From the browser's start to its exit, with the page drawn in between."""
    start = time.monotonic()
    shown = subprocess.check_output(["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
                                     f"--user-data-dir={folder}/browser", "--virtual-time-budget=5000", "--dump-dom", page.as_uri()],
                                    text=True, stderr=subprocess.DEVNULL)
    return f"{time.monotonic() - start:.1f} s" if "<body data-ready" in shown else "no time: it was not drawn"


EXPERIMENTS = {f.__name__: f for f in (known, planted, identical, threads, jmh, api, listing, scale, endings)}

if __name__ == "__main__":
    if not sys.argv[1:] or not set(sys.argv[1:]) <= set(EXPERIMENTS):
        sys.exit(__doc__ + "".join(f"\n  {name:10} {f.__doc__}" for name, f in EXPERIMENTS.items()))
    sys.stdout.reconfigure(line_buffering=True)
    for experiment in sys.argv[1:]:
        print("==", experiment)
        EXPERIMENTS[experiment]()
