#!/usr/bin/env python3
"""Measures the lessons that repeat published experiments, and prints each finding beside what it measured.

Run `mvn package -Dquick` first, and nothing else meanwhile. It takes about ten minutes.
"""
import os
import re
import subprocess
from statistics import mean, median, stdev

from rig import CLI_JAR, JAR, MARK9, ROOT, mark9, nanos, table


class Lesson:
    """One run of a lesson, whose cases are looked up by method and parameter values."""

    def __init__(self, number, *options, command=MARK9):
        self.run = mark9("run", JAR, "--include", f"Lesson{number:02}", "--preset", "quick", *options, command=command)
        self.results = self.run["results"]

    def case(self, method, *values):
        [found] = [result for result in self.results if name(result) == method and list(result["params"].values()) == list(map(str, values))]
        return found

    def ns(self, *case):
        return self.case(*case)["timeNs"]["value"]

    def warns(self, warning, *case):
        return any(each["id"] == warning for each in self.case(*case)["warnings"])


def name(result):
    return result["benchmark"].rsplit(".", 1)[1]


def holds(condition):
    return "yes" if condition else "**no**"


def span(values, form):
    return f"{min(values):{form}} to {max(values):{form}}"


def launches(result):
    """How far the slowest launch is from the fastest, among those that the figure uses."""
    times = [result["forks"][index]["timeNs" if result["quietCore"] else "anyCoreNs"] for index in result["usedForks"]]
    return max(times) / min(times) - 1


def sestoft():
    said = subprocess.check_output(["java", "-cp", os.pathsep.join([JAR, CLI_JAR]),
                                    "dev.mark9.samples.Lesson09Ladder"], text=True)
    rungs = {int(rung): float(time) for rung, time in re.findall(r"(?m)^Mark(\d)\D*?(?:20 +)?([\d.]+) ", said)}
    yield 9, "One timed call reads far too high", f"{nanos(rungs[0])}, where Mark8 reads {nanos(rungs[8])}", holds(rungs[0] > 10 * rungs[8])
    yield 9, "Calls whose result is unused are removed", f"{nanos(rungs[1])}, against {nanos(rungs[2])} when it is used", holds(rungs[1] < rungs[2] / 5)
    times = {name(result): result["timeNs"]["value"] for result in Lesson(10).results}
    yield (10, "The `Math` functions differ severalfold in cost", ", ".join(f"`{each}` {times[each]:.0f}" for each in sorted(times, key=times.get)) + " ns",
           holds(max(times.values()) > 2 * min(times.values())))
    sorts = Lesson(11, "-p", "size=512,8192")
    growth = {each: sorts.ns(each, 8192) / sorts.ns(each, 512) for each in ["selection", "quick", "heap"]}
    yield (11, "Selection sort grows as n², the others as n log n: 256 and 23 times, for 16 times the size",
           ", ".join(f"{each} {factor:.0f}×" for each, factor in growth.items()), holds(growth["selection"] > 100 and max(growth["quick"], growth["heap"]) < 35))
    search = Lesson(12, "-p", "size=6553600")
    gap = search.ns("shuffled", 6553600) / search.ns("fixed", 6553600)
    yield 12, "At 6.5 million elements, shuffled keys cost up to 7× a fixed one", f"{gap:.0f}×", holds(gap > 3)


def gil():
    workloads = Lesson(13, "--forks", "7")
    yield (13, "Identical launches settle about 2% apart", ", ".join(f"`{name(result)}` {launches(result):.0%}" for result in workloads.results)
           + ", with the clock's drift in it", holds(median(map(launches, workloads.results)) >= 0.02))
    both = Lesson(14, "--forks", "7")
    compiled, interpreted = launches(both.case("compiled")), launches(both.case("interpreted"))
    yield (14, "Without the JIT they are further apart: 9%", f"{interpreted:.0%}, against {compiled:.0%} with it. The busy-core probe needs the JIT, so the first has more noise in it",
           holds(interpreted > compiled))
    results = workloads.results + both.results
    for warning, finding in [("level-shift", "One JVM can step from one steady state to another"), ("multimodal", "One JVM can alternate between two")]:
        seen = sum(each["id"] == warning for result in results for each in result["warnings"])
        yield 13, finding, f"`{warning}` in {seen} of {len(results)} cases, whose launches last about a second", "yes" if seen else "**not seen**"
    fresh, shared = (lesson.ns("hashMap", "true") / lesson.ns("hashMap", "false") - 1 for lesson in [Lesson(15, "--forks", "6"),  Lesson(15, "--forks", "0", command=["java", "-jar", CLI_JAR])])
    yield 15, "A millisecond of other code makes a benchmark 30% slower", f"{fresh:+.0%} in fresh JVMs; {shared:+.0%} in one that both share", holds(fresh > 0.15)


def shipilev():
    timer, cores = Lesson(16), os.cpu_count()
    latency, granularity = timer.ns("latency", 1), timer.ns("granularity", 1)
    yield 16, "On Linux the timer's latency and granularity are both 26 ns", f"{nanos(latency)} and {nanos(granularity)}", holds(granularity < 1.5 * latency)
    crowded = timer.ns("latency", cores)
    yield (16, "Under threads it can collapse: 15 µs with 32, on Windows", f"{nanos(crowded)} with {cores} threads, on Linux",
           "yes" if crowded > 3 * latency else "**not seen**")
    backoff = Lesson(17, "--forks", "10")
    ratios = {each["params"]["tokens"]: each["ratio"] for each in backoff.run["comparisons"]}
    yield (17, "What a volatile write adds depends on the work around it",
           ", ".join(f"{backoff.ns('volatileWrite', tokens) - backoff.ns('plainWrite', tokens):+.1f} ns ({ratio['value']:.2f}×) at {tokens} tokens" for tokens, ratio in ratios.items()),
           holds(ratios["0"]["low"] > ratios["32"]["high"]))
    omission = Lesson(18)
    summed, real = (16 * cost(omission.case("work", 1)) / cost(omission.case("work", 16)) for cost in [
        lambda result: result["metrics"][0]["perOp"], lambda result: result["timeNs"]["value"]])
    yield 18, "Summed rates of threads grow past the cores", f"16 threads on {cores} cores: {summed:.1f}× one thread when summed, {real:.1f}× by wall time", holds(summed > 2 * cores)
    fibonacci = Lesson(19, "--max-time", "7s")
    warned = fibonacci.warns("no-steady-state", "endless")
    yield (19, "A Fibonacci generator has no steady state", f"{'' if warned else 'no '}`no-steady-state`; a number costs {nanos(fibonacci.ns('shortBatch'))} in batches of 1,000"
           f" and {nanos(fibonacci.ns('longBatch'))} in batches of 10,000", holds(fibonacci.ns("longBatch") > 2 * fibonacci.ns("shortBatch")))
    puzzle = Lesson(20)
    inlined, apart = (puzzle.ns("loop") / puzzle.ns(each) for each in ["recursion", "recursionNotInlined"])
    yield 20, "Recursion runs 2× as fast as a loop, only because it is inlined", f"{inlined:.1f}×; {apart:.1f}× when not inlined", holds(inlined > 1.3 > apart)


def chen():
    spread = {estimator: [] for estimator in [min, median, mean]}
    for result in Lesson(21, "--forks", "8", "--keep-samples").results:
        trials = [[sample["nanos"] / sample["calls"] for sample in fork["allSamples"] if sample["measured"]] for fork in result["forks"]]
        for estimator, each in spread.items():
            each.append(stdev(map(estimator, trials)) / mean(map(estimator, trials)))
    yield (21, "Between trials the minimum varies less than the median or the mean",
           "; ".join(f"{estimator.__name__} {span(each, '.0%')}" for estimator, each in spread.items()) + ", over the four workloads with nothing discarded",
           holds(mean(spread[min]) < min(mean(spread[median]), mean(spread[mean]))))


def akinshin():
    for number, finding, gone, real in [(3, "Unused work is removed", "dropped", "returned"), (4, "Work on constants is folded", "constant", "field")]:
        lesson = Lesson(number)
        yield (number, finding, f"{nanos(lesson.ns(gone))} against {nanos(lesson.ns(real))}, {'with' if lesson.warns('eliminated', gone) else 'without'} `eliminated`",
               holds(lesson.ns(gone) < lesson.ns(real) / 2))
    lessons = {number: Lesson(number) for number in range(22, 30)}
    for number, finding, slow, fast in [
            (22, "Dependent additions are slower than independent ones", ["dependent"], ["independent"]),
            (23, "Shuffled data is slower than sorted: a filter", ["filter", "false"], ["filter", "true"]),
            (23, "The same for a conditional sum", ["sum", "false"], ["sum", "true"]),
            (24, "A call with three targets is slower than an inlined one", ["call", 3], ["call", 1]),
            (25, "Division by a variable is slower than by a constant", ["byField"], ["byConstant"]),
            (26, "A method's source is slower than its intrinsic", ["source"], ["intrinsic"]),
            (27, "A load from 256 KB is slower than from 16 KB", ["chase", 256], ["chase", 16]),
            (27, "From 4 MB than from 256 KB", ["chase", 4096], ["chase", 256]),
            (27, "From 128 MB than from 4 MB", ["chase", 131072], ["chase", 4096]),
            (28, "Columns are slower than rows", ["columns"], ["rows"]),
            (29, "Counters in one cache line are slower than apart", ["pair", 1], ["pair", 32])]:
        lesson = lessons[number]
        ratio = lesson.ns(*slow) / lesson.ns(*fast)
        yield number, finding, f"{ratio:.1f}×: {nanos(lesson.ns(*slow))} against {nanos(lesson.ns(*fast))}", holds(ratio > 1.5)


if __name__ == "__main__":
    for title, rows in [("Sestoft (2015)", sestoft), ("Gil, Lenz and Shimron (2011)", gil), ("Shipilëv (2014)", shipilev),
                        ("Chen, Revels and Edelman (2016)", chen), ("Akinshin (2019)", akinshin)]:
        print(f"### {title}\n\n" + table(("Lesson", "Published", "Measured", "Holds"), *rows()), end="\n\n", flush=True)
