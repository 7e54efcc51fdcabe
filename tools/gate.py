#!/usr/bin/env python3
"""Has Mark9 and JMH judge known changes to the held-out benchmarks of the corpus, and prints the table of docs/accuracy.md.

Run `mvn package -Dquick` first, and nothing else meanwhile. Each command adds its tables to the folder, and the output covers
all that are there.
"""
import argparse
import json
import math
import pathlib
import statistics
from typing import NamedTuple, TypedDict

import builds
import rig

# The two sides together take about Mark9's budget.
JMH_OPTIONS = "-f 2 -wi 3 -i 2 -w 1 -r 1"
STUDENT_ONE_SIDED_95_FOR_FOUR_AND_FOUR = 1.943
VERDICTS = ("same", "inconclusive", "slower", "faster")


class Trial(NamedTuple):
    change: str
    threshold: int


TRIALS = (Trial("Harmless", 5), Trial("Harmless", 2), Trial("5% more work", 2))


class Table(TypedDict):
    """What one harness said of one change."""

    row: list[str]
    seconds: float
    verdicts: list[str]


def jmh_verdict(old: list[float], new: list[float], threshold: int) -> str:
    """JMH gives no verdict, so Mark9's thresholds are applied to a bound from its iterations."""
    change = math.log(statistics.mean(new) / statistics.mean(old))
    error = STUDENT_ONE_SIDED_95_FOR_FOUR_AND_FOUR * math.hypot(
        *(statistics.stdev(side) / statistics.mean(side) / math.sqrt(len(side)) for side in (old, new)))
    limit = math.log1p(threshold / 100)
    if abs(change) - error > limit:
        return "slower" if change > 0 else "faster"
    return "same" if abs(change) + error < limit else "inconclusive"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("condition", help="what to call these runs in the table, such as 'JDK 17'")
    parser.add_argument("--java", default="java", help="the JVM for both harnesses")
    parser.add_argument("--load", action="store_true", help="keep a busy loop running on every core")
    parser.add_argument("--only", choices=("Mark9", "JMH"), help="leave the other harness out")
    parser.add_argument("--defaults", action="store_true", help="leave --measure-all out, so that Mark9 finds what a change can touch")
    parser.add_argument("--include", default=builds.HELD_OUT, help="other benchmarks than the held-out ones")
    parser.add_argument("--folder", type=pathlib.Path, default=builds.CORPUS / "target/race", help="where the runs are kept")
    options = parser.parse_args()
    old = builds.build(options.folder / "old", 1)
    new = {"Harmless": builds.build(options.folder / "harmless", 1, "-g:none"),
           "5% more work": builds.build(options.folder / "slowed", 2)}
    file = options.folder / "tables.json"
    tables: list[Table] = json.loads(file.read_text()) if file.exists() else []

    def add(trial: Trial, harness: str, seconds: float, verdicts: list[str]) -> None:
        tables.append(Table(row=[options.condition, trial.change, f"{trial.threshold}%", harness], seconds=seconds, verdicts=verdicts))
        file.write_text(json.dumps(tables))

    with rig.load(rig.STEADY_LOAD if options.load else ""):
        if options.only != "JMH":
            for trial in TRIALS:
                run = rig.mark9("compare", str(old), str(new[trial.change]), "--cp", builds.libraries(), "--include", options.include,
                                "--jvm", options.java, "--threshold", f"{trial.threshold}%", *([] if options.defaults else ["--measure-all"]))
                add(trial, "Mark9", run["wall"] / len(run["comparisons"]), [each["verdict"] for each in run["comparisons"]])
        if options.only != "Mark9":
            runs = {classes: builds.jmh(options.java, classes, options.include, JMH_OPTIONS) for classes in (old, *new.values())}
            for trial in TRIALS:
                (before, seconds_before), (after, seconds_after) = runs[old], runs[new[trial.change]]
                add(trial, "JMH", seconds_before + seconds_after, [jmh_verdict(before[name], after[name], trial.threshold) for name in before])

    rows: dict[tuple[str, ...], list[Table]] = {}
    for table in tables:
        rows.setdefault(tuple(table["row"]), []).append(table)
    print(rig.table(("Condition", "Change", "Threshold", "Harness", "Seconds a case", *(f"`{verdict}`" for verdict in VERDICTS)),
                    *((*row, f"{statistics.mean(table['seconds'] for table in group):.1f}",
                       *(sum(table["verdicts"].count(verdict) for table in group) for verdict in VERDICTS))
                      for row, group in rows.items())))


if __name__ == "__main__":
    main()
