"""Turns a race's heats into tables. A heat's key is (part, entrant, workload, number)."""
from collections import Counter
from math import hypot
from statistics import mean, median, stdev

from rig import nanos, table

JMH_DEFAULT_SECONDS = 500
# Each of these tells the user that the figure may not be the steady one.
WARM_UP_WARNINGS = {"no-steady-state", "level-shift", "noisy-machine"}


class Race:
    def __init__(self, heats):
        self.heats = {key: {**heat, **at_95(heat)} if "iterations" in heat else heat for key, heat in heats.items()}

    def runs(self, part, entrant, workload=None):
        return [heat for key, heat in self.heats.items() if key[:2] == (part, entrant) and workload in (None, key[2])]

    def series(self, part, entrant, workloads):
        """The runs of each workload that has enough of them to vary."""
        return [runs for name in workloads if len(runs := self.runs(part, entrant, name)) > 1]

    def near_warmed(self, workload):
        """For each run, how it stands to the same case warmed for 20 s."""
        return ["within" if abs(run["value"] / warm["value"] - 1) <= 0.05
                else "overlap" if run["low"] <= warm["high"] and warm["low"] <= run["high"]
                else "warned" if WARM_UP_WARNINGS & set(run["warnings"]) else "missed"
                for warm in self.runs("warm", "mark9", workload) for run in self.runs("idle", "mark9", workload)]


def student(degrees):
    """The two-sided 95% point of Student's distribution, to three figures from five degrees on."""
    return 1.96 + 2.372 / degrees + 2.823 / degrees ** 2 + 2.556 / degrees ** 3


def standard_error(run):
    return stdev(run["iterations"]) / len(run["iterations"]) ** 0.5


def at_95(run):
    """JMH's own kind of interval, over all iterations, at Mark9's confidence instead of the 99.9% that it prints."""
    half = student(len(run["iterations"]) - 1) * standard_error(run)
    return {"low": run["value"] - half, "high": run["value"] + half}


def by_overlap(gate):
    (old_low, old_high), (new_low, new_high) = gate["old"]["printed"], gate["new"]["printed"]
    return "slower" if new_low > old_high else "faster" if new_high < old_low else "neither"


def by_test(gate):
    """A gentler rule for JMH's figures: the difference is beyond 2% and, by a t-test, not zero."""
    old, new = gate["old"], gate["new"]
    noise = student(2 * len(old["iterations"]) - 2) * hypot(standard_error(old), standard_error(new))
    gap = new["value"] - old["value"]
    return "neither" if abs(gap) <= max(noise, 0.02 * old["value"]) else "slower" if gap > 0 else "faster"


def column(runs, name="value"):
    return [run[name] for run in runs]


def variation(runs, name="value"):
    return stdev(column(runs, name)) / mean(column(runs, name))


def half_width(run):
    return (run["high"] - run["low"]) / 2 / run["value"]


def covered(series):
    return [run["low"] <= mean(column(runs)) <= run["high"] for runs in series for run in runs]


def met(condition):
    return "met" if condition else "**missed**"


def targets(race, part, workloads):
    """For each measure: its name, the target, Mark9's figure, JMH's, and the outcome."""
    ours, theirs = race.series(part, "mark9", workloads), race.series(part, "jmh", workloads)
    if not ours or not theirs:
        return
    runs, rivals = sum(ours, []), sum(theirs, [])
    walls = column(runs, "wall")
    yield ("Seconds a case, median and most", "10, 30", f"{median(walls):.1f}, {max(walls):.1f}",
           f"{median(column(rivals, 'wall')):.1f}", met(median(walls) <= JMH_DEFAULT_SECONDS / 50 and max(walls) <= 30))
    own, other = median(map(variation, ours)), median(map(variation, theirs))
    yield "Run-to-run variation", "a third of JMH's, or 1.5%", f"{own:.1%}", f"{other:.1%}", met(own <= max(other / 3, 0.015))
    held = covered(ours)
    yield ("Intervals that hold the mean of all runs", "90%", f"{sum(held)} of {len(held)}",
           f"{sum(covered(theirs))} of {len(rivals)}", met(mean(held) >= 0.9))
    width = median(map(half_width, runs))
    yield "Median half-width", "5%", f"{width:.2%}", f"{median(map(half_width, rivals)):.1%}", met(width <= 0.05)
    near = [outcome for name in workloads for outcome in race.near_warmed(name)]
    if near and part == "idle":
        counts = ", ".join(f"{near.count(outcome)} {words}" for outcome, words in [
            ("within", "within 5%"), ("overlap", "overlap"), ("warned", "warned"), ("missed", "none of these")] if outcome in near)
        yield "Against a 20 s warm-up", "within 5%, overlap or warning", counts, "", met("missed" not in near)


def whole_race_targets(race):
    ours, theirs = race.runs("floor", "mark9"), race.runs("floor", "jmh")
    if ours and theirs:
        raw, other = median(column(ours, "raw")), median(column(theirs))
        yield "The empty loop, nothing discarded", "JMH's", nanos(raw), nanos(other), met(raw <= other)
    for entrant, name in [("smoke", "Starting and ending a fork of an empty method"), ("mark9", "The same with the time between its turns")]:
        if (forks := race.runs("floor", entrant)) and (bare := race.runs("floor", "bare")):
            start, overhead = median(column(bare, "wall")), median(column(forks, "overhead"))
            yield (name, f"4 bare starts of {start * 1000:.0f} ms", f"{overhead * 1000:.0f} ms, {overhead / start:.1f} starts", "",
                   met(overhead <= 4 * start))
    for kind, name, target in [("planted", "A planted 5% slowdown found", "9 in 10"), ("identical", "False alarms", "1 in 40")]:
        runs = race.runs("gate", "both", kind)
        if runs:
            counted = ["slower"] if kind == "planted" else ["slower", "faster"]
            own, other, tested = (sum(rule(run) in counted for run in runs) for rule in [lambda run: run["mark9"], by_overlap, by_test])
            yield (name, target, f"{own} of {len(runs)}, in {median(column(runs, 'wall')):.0f} s",
                   f"{other} of {len(runs)}, in {median(column(runs, 'jmhWall')):.0f} s; {tested} by a t-test",
                   met(own >= 0.9 * len(runs) if kind == "planted" else 40 * own <= len(runs)))


def entrants(race, workloads):
    """Each entrant is set against the runs of Mark9 with which it took turns."""
    yield "Entrant", "Runs", "Seconds", "Run-to-run variation", "Against Mark9's `time`"
    for label, part, entrant, figure in [
            ("Mark9, `time`", "idle", "mark9", "value"), ("Mark9, `with GC`", "idle", "mark9", "withGc"),
            ("Mark9, `raw`", "idle", "mark9", "raw"), ("JMH at 25 s", "idle", "jmh", "value"),
            ("Mark9, `time`, in turn with the next two", "methods", "mark9", "value"),
            ("`--method mark8`, one fork", "methods", "mark8", "value"), ("`--method minimum`, one fork", "methods", "minimum", "value")]:
        names = [name for name in workloads if race.series(part, entrant, [name]) and race.runs(part, "mark9", name)]
        if names:
            series = race.series(part, entrant, names)
            ratios = [mean(column(runs, figure)) / mean(column(race.runs(part, "mark9", name))) for name, runs in zip(names, series)]
            yield (label, sum(map(len, series)), f"{median(column(sum(series, []), 'wall')):.1f}",
                   f"{median(variation(runs, figure) for runs in series):.1%}", f"{median(ratios):.2f}×")


def each_workload(race, workloads, held_out):
    yield "Workload", "Mark9", "JMH", "Seconds", "Half-width", "Variation", "JMH's", "Warmed for 20 s"
    for name in workloads:
        ours, theirs = race.runs("idle", "mark9", name), race.runs("idle", "jmh", name)
        if ours and theirs:
            yield (f"`{name}`" + (" †" if name in held_out else ""), nanos(mean(column(ours))), nanos(mean(column(theirs))),
                   f"{median(column(ours, 'wall')):.1f}", f"{median(map(half_width, ours)):.1%}",
                   *(f"{variation(runs):.1%}" if len(runs) > 1 else "" for runs in (ours, theirs)),
                   "".join(f"{warm['value'] / mean(column(ours)) - 1:+.1%}" for warm in race.runs("warm", "mark9", name)))


def summary(race, part, workloads, held_out, *more_rows):
    """What ran, how it met the targets, and what it warned of."""
    series = race.series(part, "mark9", workloads)
    apart = {row[0]: row[2:4] for row in targets(race, part, held_out)}
    rows = [(*row, *apart.get(row[0], ("", ""))) for row in [*targets(race, part, workloads), *more_rows]]
    runs = sum(series, [])
    counts = Counter(warning for run in runs for warning in run["warnings"])
    return [f"{runs[0]['machine']}; {len(series)} workloads, {min(map(len, series))} runs of each.",
            table(("Measure", "Target", "Mark9", "JMH", "Outcome", "Held out: Mark9", "JMH"), *rows),
            f"Warnings in {len(runs)} runs: {', '.join(f'`{name}` {count}' for name, count in counts.most_common()) or 'none'}."]


def without_load(race, workloads, held_out):
    yield from summary(race, "idle", workloads, held_out, *whole_race_targets(race))
    yield table(*entrants(race, workloads))
    yield table(*each_workload(race, workloads, held_out))
    runs = race.runs("idle", "mark9")
    yield (f"Mark9's seconds include a share of the {median(column(runs, 'start')):.1f} s that a command takes to start, calibrate and report."
           f" With the workloads' own set-up and heaps, a fork spent a median of {median(column(runs, 'overhead')) * 1000:.0f} ms outside its turns.")
    for name in workloads:
        for theirs, ours in zip(race.runs("defaults", "jmh", name), race.runs("defaults", "mark9", name)):
            yield (f"At its defaults JMH took {theirs['wall']:.0f} s for `{name}`, and read {nanos(theirs['value'])} ± {half_width(theirs):.1%}."
                   f" Mark9, straight after, took {ours['wall']:.0f} s and read {nanos(ours['value'])} ± {half_width(ours):.1%},"
                   f" with a `raw` of {nanos(ours['raw'])}.")


def render(heats, tuned, held_out):
    """The text of each section in which a workload has run twice, by the end of the section's name."""
    race, workloads = Race(heats), tuned + held_out
    return {section: "\n\n".join(text())
            for section, part, text in [("", "idle", lambda: without_load(race, workloads, held_out)),
                                        (" under load", "load", lambda: summary(race, "load", workloads, held_out))]
            if race.series(part, "mark9", workloads)}
