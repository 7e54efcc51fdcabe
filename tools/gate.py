#!/usr/bin/env python3
"""Has Mark9 judge known changes to the held-out benchmarks of the corpus, and prints the table of docs/accuracy.md.

Run `mvn package -Dquick` first, and nothing else meanwhile. Each command adds its tables to the folder, and the output covers
all that are there. To race another release, name its command in the variable MARK9.
"""
import argparse
import json
import pathlib
import random
import statistics
from typing import NamedTuple, TypedDict

import builds
import rig

OUTCOMES = ("Passed", "`inconclusive`", "`slower`")


class Trial(NamedTuple):
    change: str
    threshold: int
    # How often every twentieth call does its work. Once means that the libraries' code is moved instead.
    times: int
    one_case: bool = False
    busy: bool = False


TRIALS = {"harmless-5": Trial("Harmless", 5, 1),
          "harmless-2": Trial("Harmless", 2, 1),
          "all": Trial("5% more work", 2, 2),
          "one": Trial("5% more work in one case", 2, 2, one_case=True),
          "busy": Trial("35% more work, under load, `quick`", 2, 8, busy=True)}


class Table(TypedDict):
    """What came of one comparison. The outcomes are those of the changed cases."""

    row: list[str]
    seconds: float
    # The share of the samples in which Mark9 saw the core busy.
    busy: float
    outcomes: list[str]
    status: int


def judge(trial: Trial, condition: str, java: str, folder: pathlib.Path) -> Table:
    changed = random.choice(builds.HELD_OUT_NAMES) if trial.one_case else ""
    old = builds.build(folder / "old", 1)
    new = builds.build(folder / f"{changed}-{trial.times}", trial.times, changed or ".*") if trial.times > 1 else old
    # The one slowed case shares its table with cases whose code has only moved, so that all are measured.
    libraries = builds.moved_libraries(folder / "moved") if trial.times == 1 or trial.one_case else builds.libraries()
    with rig.load(rig.STEADY_LOAD if trial.busy else ""):
        run = rig.mark9("compare", str(old), str(new), "--old-cp", builds.libraries(), "--new-cp", libraries,
                        "--include", builds.HELD_OUT, "--jvm", java, "--threshold", f"{trial.threshold}%", "--explain", "none",
                        *(["--preset", "quick"] if trial.busy else []), statuses=(0, 1, 3))
    outcomes = ["Passed" if each.get("notSlower") or each["verdict"] in ("same", "faster") else f"`{each['verdict']}`"
                for each in run["comparisons"] if each["benchmark"].endswith(changed)]
    return Table(row=[condition, trial.change, f"{trial.threshold}%"], seconds=run["wall"] / len(run["comparisons"]),
                 busy=statistics.mean(each["discards"]["busy-core"] / each["samples"] for each in run["results"]),
                 outcomes=outcomes, status=run["status"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("condition", help="what to call these runs in the table, such as 'JDK 17'")
    parser.add_argument("--java", default="java", help="the JVM of the forks")
    parser.add_argument("--trials", nargs="+", choices=TRIALS, default=list(TRIALS), help="only these")
    parser.add_argument("--folder", type=pathlib.Path, default=builds.CORPUS / "target/race", help="where the runs are kept")
    options = parser.parse_args()
    file = options.folder / "gate.json"
    tables: list[Table] = json.loads(file.read_text()) if file.exists() else []
    for name in options.trials:
        tables.append(judge(TRIALS[name], options.condition, options.java, options.folder))
        file.write_text(json.dumps(tables))

    rows: dict[tuple[str, ...], list[Table]] = {}
    for table in tables:
        rows.setdefault(tuple(table["row"]), []).append(table)
    print(rig.table(("Condition", "Change", "Threshold", "Core busy", "Seconds a case", *OUTCOMES, "Exit status"),
                    *((*row, f"{statistics.mean(table['busy'] for table in group):.0%}",
                       f"{statistics.mean(table['seconds'] for table in group):.1f}",
                       *(sum(table["outcomes"].count(outcome) for table in group) for outcome in OUTCOMES),
                       ", ".join(str(table["status"]) for table in group))
                      for row, group in rows.items())))


if __name__ == "__main__":
    main()
