#!/usr/bin/env python3
"""Races Mark9 against JMH on the held-out benchmarks of the corpus, and prints the table of docs/accuracy.md.

Run `mvn package -Dquick` first, and nothing else meanwhile. Each command adds its runs to the folder, and the table covers all
that are there.
"""
import argparse
import json
import math
import pathlib
import shlex
import statistics
import tempfile
from typing import TypedDict

import builds
import rig

# About the time that Mark9 takes. One fork, because these libraries need seconds to warm up.
JMH_OPTIONS = "-f 1 -wi 3 -i 4 -w 1 -r 600ms"
STUDENT_95_FOR_FOUR_ITERATIONS = 3.182
LOADS = {"steady": rig.STEADY_LOAD, "on-off": rig.ON_OFF_LOAD}


class Figure(TypedDict):
    """One benchmark in one run, with a 95% interval."""

    condition: str
    entrant: str
    benchmark: str
    value: float
    low: float
    high: float
    seconds: float
    warnings: list[str]
    # The share of the samples in which Mark9 saw the core busy.
    busy: float


def run_jmh(condition: str, java: str, classes: pathlib.Path, include: str, threads: int) -> list[Figure]:
    iterations, seconds = builds.jmh(java, classes, include, f"{JMH_OPTIONS} -t {threads}")
    figures = []
    for benchmark, scores in iterations.items():
        mean = statistics.mean(scores)
        error = STUDENT_95_FOR_FOUR_ITERATIONS * statistics.stdev(scores) / math.sqrt(len(scores))
        figures.append(Figure(condition=condition, entrant="JMH", benchmark=benchmark, value=mean, low=mean - error,
                              high=mean + error, seconds=seconds, warnings=[], busy=math.nan))
    return figures


def run_mark9(condition: str, java: str, classes: pathlib.Path, include: str, threads: int, rival: str = "") -> list[Figure]:
    # An empty cache, as on a CI runner.
    with tempfile.TemporaryDirectory() as cache:
        command = ["env", f"XDG_CACHE_HOME={cache}", *(shlex.split(rival) or rig.MARK9)]
        run = rig.mark9("run", str(classes), "--cp", builds.libraries(), "--include", include, "--jvm", java, f"--threads={threads}", command=command)
    figures = []
    for result in run["results"]:
        forks = [result["forks"][fork]["timeNs" if result["quietCore"] else "anyCoreNs"] for fork in result["usedForks"]]
        points = {"Mark9, without the top clock speed": statistics.mean(forks), "Mark9, `cycles`": result.get("cyclesPerOp"), "Mark9, `raw`": result["rawNs"]}
        entrants = {"Rival": result["timeNs"]} if rival else {
            "Mark9, `time/op`": result["timeNs"],
            **{entrant: dict.fromkeys(["value", "low", "high"], value) for entrant, value in points.items() if value}}
        figures += [Figure(condition=condition, entrant=entrant, benchmark=result["benchmark"], value=figure["value"], low=figure["low"],
                           high=figure["high"], seconds=run["wall"] / len(run["results"]), busy=result["discards"]["busy-core"] / result["samples"],
                           warnings=[warning["id"] for warning in result["warnings"] if warning["id"] != "gc-heavy"])
                    for entrant, figure in entrants.items()]
    return figures


def row(figures: list[Figure]) -> tuple[str, ...]:
    """How one entrant did under one condition."""
    runs = {figure["benchmark"]: [each["value"] for each in figures if each["benchmark"] == figure["benchmark"]] for figure in figures}
    count = min(map(len, runs.values()))
    variation = statistics.median(statistics.stdev(values) / statistics.mean(values) for values in runs.values()) if count > 1 else math.nan
    held = sum(figure["low"] <= statistics.mean(runs[figure["benchmark"]]) <= figure["high"] for figure in figures)
    width = statistics.median((figure["high"] - figure["low"]) / 2 / figure["value"] for figure in figures)
    warned = sum(bool(figure["warnings"]) for figure in figures)
    busy = statistics.mean(figure["busy"] for figure in figures)
    return (figures[0]["condition"], figures[0]["entrant"], str(count), "" if math.isnan(busy) else f"{busy:.0%}",
            f"{statistics.mean(figure['seconds'] for figure in figures):.1f}",
            f"{variation:.1%}", f"{held} of {len(figures)}" if width else "", f"{width:.1%}" if width else "",
            f"{warned} of {len(figures)}" if width and figures[0]["entrant"] != "JMH" else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("condition", help="what to call these runs in the table, such as 'JDK 17'")
    parser.add_argument("--java", default="java", help="the JVM for both harnesses")
    parser.add_argument("--load", nargs="?", const="steady", choices=LOADS, help="a busy loop on every core, always or about half of the time")
    parser.add_argument("--include", default=builds.HELD_OUT, help="other benchmarks than the held-out ones")
    parser.add_argument("--threads", type=int, default=1, help="the threads that call each benchmark (1)")
    parser.add_argument("--rival", default="", help="the command of another release of Mark9, which then races too")
    parser.add_argument("--runs", type=int, default=6, help="runs of each harness (6)")
    parser.add_argument("--folder", type=pathlib.Path, default=builds.CORPUS / "target/race", help="where the runs are kept")
    options = parser.parse_args()
    classes = builds.build(options.folder / "plain")
    file = options.folder / "figures.json"
    figures: list[Figure] = json.loads(file.read_text()) if file.exists() else []
    for _ in range(options.runs):
        with rig.load(LOADS.get(options.load, "")):
            arguments = (options.condition, options.java, classes, options.include, options.threads)
            figures += run_mark9(*arguments) + (run_mark9(*arguments, options.rival) if options.rival else []) + run_jmh(*arguments)
        file.write_text(json.dumps(figures))
    groups: dict[tuple[str, str], list[Figure]] = {}
    for figure in figures:
        groups.setdefault((figure["condition"], figure["entrant"]), []).append(figure)
    print(rig.table(("Condition", "Figure", "Runs", "Core busy", "Seconds a case", "Variation", "Intervals that hold",
                     "Median half-width", "Warned"),
                    *map(row, groups.values())))


if __name__ == "__main__":
    main()
