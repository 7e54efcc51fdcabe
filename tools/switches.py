#!/usr/bin/env python3
"""Turns each rule off in turn, and prints what that does to recorded runs. Run `mvn package -Dquick` first.

A switch is an edit to one source file, which is compiled apart and put first on the class path. The product has no switches.
Result files are resampled for the rules of the verdict, and folders of traces are replayed for the others.
"""
import argparse
import os
import pathlib
import re
import statistics
import subprocess
import sys
import tempfile
from typing import NamedTuple

import builds
import rig


class Switch(NamedTuple):
    rule: str
    source: str
    on: str
    off: str


def fork_rule(name: str) -> Switch:
    return Switch(name, name, "public Decision check(ForkState fork) {", "public Decision check(ForkState fork) { if (true) return Decision.SATISFIED;")


VERDICT = [
    Switch("Pass on two pairs", "PairedComparison", "pairs.size() == 2 &&", "false &&"),
    Switch("More work has the whole alpha", "ComparisonTable", "change != null && change.isMore()", "false && change.isMore()"),
    Switch("Each slower case earns alpha", "ComparisonTable", "slower.add(id);", ""),
    Switch("Leave out a wild pair", "Pairs", "WILD = 6", "WILD = 1e9"),
    Switch("Leave out a pair under unlike noise", "QuietForks", "UNLIKE_SHARES = 0.5", "UNLIKE_SHARES = 2"),
    Switch("Least pairs for a change", "Launches", "Math.log(chanceOfWild)", "Math.log(0)"),
    Switch("Borrowed variance", "ComparisonTable", ".moderate(id, own, launches.prior())", ".moderate(id, own, launches.prior()) == null ? own : own"),
    Switch("Held-back alpha", "Look", "SPENT = 0.65", "SPENT = 1"),
    Switch("Give up when out of reach", "GateGroup", "OUT_OF_REACH = 3", "OUT_OF_REACH = 1e9"),
    Switch("Overtime for more work", "LikelyRegression", "workPastThreshold(comparison) >= WELL_PAST", "false"),
    Switch("Likely by the interval", "LikelyRegression", "ratio.low() < ratio.high() &&", "false &&"),
    Switch("Likely by the estimate", "LikelyRegression", "return past >= Math.max(Math.max(WELL_PAST", "return false && past >= Math.max(Math.max(WELL_PAST"),
    Switch("A likely estimate clears its error", "LikelyRegression", "Math.min(error, CLEARLY_PAST)", "0"),
]
FORKS = [
    *map(fork_rule, ("FirstForkRule", "RareCostRule", "CleanSamplesRule", "SteadyLevelRule")),
    Switch("Calmest samples", "SampleFilter", "MIN_CALMEST = 16", "MIN_CALMEST = 1 << 30"),
    Switch("Fine strata", "StratifiedEstimator", "FINE = 1.3", "FINE = 1e9"),
    Switch("A neighbour shows the slope", "SlopeEvidence", "LEAST_BUSY = 0.1", "LEAST_BUSY = 2"),
    Switch("Slopes are mostly 0 or 1", "ClockSlope", "(step == 0 ? WAITS : step == STEPS ? COMPUTES : 0)", "0"),
    Switch("Allowance for shared caches", "CaseNoise", "SHARED_CACHES = 0.015", "SHARED_CACHES = 0"),
    Switch("Overtime for a third quiet fork", "BudgetRule", "BUDGETS_FOR_LAST_QUIET_FORK = 2", "BUDGETS_FOR_LAST_QUIET_FORK = 0"),
    Switch("Overtime within a fork", "ForkBudget", "return replaceable ?", "return false ?"),
    Switch("Time goes to rough cases", "RunGroup", "MAX_ROUGHNESS = 8", "MAX_ROUGHNESS = 1"),
    Switch("Like noise with like", "NoiseMatching", "MIN_SAMPLES = 8", "MIN_SAMPLES = 1 << 30"),
]


def compile_off(switch: Switch, folder: pathlib.Path) -> None:
    original = next((rig.ROOT / "harness-core/src/main/java").rglob(switch.source + ".java"))
    text, found = re.subn(r"\s+".join(map(re.escape, switch.on.split())), switch.off, original.read_text(encoding="utf-8"))
    if found != 1:
        sys.exit(f"{switch.source} does not have '{switch.on}' exactly once")
    edited = folder / original.name
    edited.write_text(re.sub(r"import org\.jspecify.*|@Nullable ", "", text).replace("com.fasterxml", "dev.mark9.internal.shaded"), encoding="utf-8")
    subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-proc:none", "-cp", builds.tools(), "-d", str(folder), str(edited)], check=True)


def rows(switch: Switch | None, arguments: list[str]) -> list[list[str]]:
    """The cells of the tables that the corpus's program prints, without their heads."""
    with tempfile.TemporaryDirectory() as folder:
        if switch:
            compile_off(switch, pathlib.Path(folder))
        printed = subprocess.run(["java", "-XX:+UseParallelGC", "-cp", folder + os.pathsep + builds.tools(), "dev.mark9.corpus.Main", *arguments],
                                 check=True, capture_output=True, text=True).stdout
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in printed.splitlines() if line.startswith("| ") and "Seconds" not in line]


def mean(table: list[list[str]], column: int) -> str:
    return f"{statistics.mean(float(row[column].rstrip('%')) for row in table):.2f}" if table else ""


def resampled(table: list[list[str]]) -> list[str]:
    harmless = [row for row in table if row[1] == "none"]
    edge = [row for row in table if row[1].split(" ")[0] == row[3]]
    slowed = [row for row in table if row not in harmless + edge]
    alarms = [str(sum(int(row[column].split(" ")[0]) for row in table if row[column])) for column in (8, 9)]
    return [mean(harmless, 4), mean(harmless, 5), mean(slowed, 4), mean(slowed, 7), mean(edge, 5), *alarms]


def replayed(table: list[list[str]]) -> list[str]:
    runs = [row for row in table if len(row) == 9]
    same = [row for row in table if row[1] == "the same code"]
    slowed = [row for row in table if row[1].endswith("slower")]
    return [mean(runs, 1), mean(runs, 4), mean(runs, 5), mean(runs, 6), mean(same + slowed, 2), mean(same, 3), mean(slowed, 5)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", nargs="+", help="result files of comparisons of a harmless change, or folders of traces")
    parser.add_argument("--only", default="", help="a regular expression for the rules")
    parser.add_argument("--draws", type=int, help="tables for each trial, or seeds for each folder")
    options = parser.parse_args()
    if options.recordings[0].endswith(".json"):
        switches, summary, arguments = VERDICT, resampled, ["resample", f"--tables={options.draws or 1000}"]
        head = ["Harmless: seconds", "% passed", "Slowed: seconds", "% found", "At the threshold: % passed", "False `slower`", "False status 3"]
    else:
        switches, summary, arguments = FORKS, replayed, ["replay", f"--seeds={options.draws or 4}"]
        head = ["`run`: seconds", "% error", "% that hold", "% half-width", "`compare`: seconds", "% `same`", "% found"]
    print(rig.table(["Off", *head]))
    for switch in [None, *(each for each in switches if re.search(options.only, each.rule))]:
        print("|", " | ".join([switch.rule if switch else "Nothing", *summary(rows(switch, arguments + options.recordings))]), "|", flush=True)


if __name__ == "__main__":
    main()
