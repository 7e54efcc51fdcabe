#!/usr/bin/env python3
"""Tries counting on the corpus, and prints the table of docs/accuracy.md.

It counts every benchmark twice, and compares them all after a harmless edit. Then it plants 1% more work in a line that is drawn
from each benchmark's libraries. Run `mvn package -Dquick` first.
"""
import argparse
import pathlib
import random
import subprocess
import tempfile

import builds
import rig

PLANTED = 0.01
# The bytecodes of a call of the planted method, and of each step that it takes.
CALL, STEP = 10, 15


def plant(benchmark: str, bytecodes: float, lines: list[tuple[str, int, float]], common: list[str], classes: str, folder: pathlib.Path,
          rng: random.Random) -> tuple[bool, bool]:
    """Whether more work was found, and whether its line was named first. A line is its method, its number and how often it runs."""
    fitting = [line for line in lines if line[1] and not line[0].startswith("dev.mark9.") and line[2] * (CALL + STEP) <= PLANTED * bytecodes]
    method, number, runs = rng.choice(fitting)
    planted = folder / benchmark
    subprocess.run(["java", f"-Dline={number}", "-cp", builds.tools(), "dev.mark9.corpus.Planter", builds.libraries(), str(planted), method],
                   check=True)
    steps = (PLANTED * bytecodes / runs - CALL) / STEP
    work = rig.mark9("compare", classes, classes, "--new-cp", str(planted), *common, "--include", benchmark + "$", "--work-only",
                     f"--jvm-arg=-Dplanted={steps}", statuses=(0, 1, 3))["comparisons"][0]["work"]
    named = [(line["method"], line["line"]) for line in work["lines"][:1]]
    print(f"{benchmark}: {work['ratio'] - 1:+.2%}, {work['verdict']}, planted at {method}:{number}, named {named}", flush=True)
    return work["verdict"] == "more", named == [(method, number)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--java", default="java", help="the JVM of the forks")
    parser.add_argument("--include", default=".", help="only these benchmarks")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        classes = str(builds.build(folder / "benchmarks"))
        common = ["--cp", builds.libraries(), "--jvm", options.java]
        counting = ["count", classes, *common, "--include", options.include]
        idle = {result["benchmark"]: result["work"] for result in rig.mark9(*counting)["results"]}
        with rig.load(rig.STEADY_LOAD):
            busy = {result["benchmark"]: result["work"] for result in rig.mark9(*counting)["results"]}
        differing = [benchmark for benchmark, work in idle.items()
                     if any(work[figure] != busy[benchmark][figure] for figure in ("bytecodes", "objects", "bytes", "locks", "exceptions"))]
        print("Differing:", differing, flush=True)
        harmless = rig.mark9("compare", classes, classes, "--old-cp", builds.libraries(), "--new-cp", builds.moved_libraries(folder / "moved"),
                             "--jvm", options.java, "--include", options.include, "--work-only", statuses=(0, 1, 3))
        planted = [plant(benchmark, work["bytecodes"],
                         [(method["method"], line["line"], line["runs"]) for method in work["methods"] for line in method["lines"]],
                         common, classes, folder, rng)
                   for benchmark, work in idle.items()]
    print(rig.table(("Cases", "The same count under load", "Wrongly `exact`", "`more` after a harmless edit", "Seconds a case", "1% found",
                     "Its line first"),
                    (len(idle), len(idle) - len(differing), sum(idle[each]["exact"] or busy[each]["exact"] for each in differing),
                     sum(each["work"]["verdict"] == "more" for each in harmless["comparisons"]), f"{harmless['wall'] / len(idle):.1f}",
                     sum(found for found, _ in planted), sum(first for _, first in planted))))


if __name__ == "__main__":
    main()
