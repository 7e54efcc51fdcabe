#!/usr/bin/env python3
"""Plants a slowdown in a library's method for each benchmark of the corpus, and counts how often Mark9 names that method first.

The method is drawn from those that a profile finds on 2% of the stacks or more. Five others of those get a harmless change,
so that "its bytecode changed" does not give the answer away. Run `mvn package -Dquick` first, and nothing else meanwhile.
"""
import argparse
import collections
import pathlib
import random
import subprocess
import tempfile

import builds
import rig

WANTED_SLOWDOWN = 0.15
DECOYS = 5
NOT_A_LIBRARY = ("java.", "jdk.", "sun.", "dev.mark9.", "org.openjdk.", "(")


def methods_on_stacks(stacks: dict[str, int]) -> list[str]:
    samples: collections.Counter[str] = collections.Counter()
    for stack, count in stacks.items():
        samples.update(dict.fromkeys(stack.split(";"), count))
    return sorted(method for method, count in samples.items()
                  if count >= 0.02 * sum(stacks.values()) and not method.startswith(NOT_A_LIBRARY) and "$$Lambda" not in method)


def steps_for_slowdown(sides: list[str]) -> float:
    """Finds a large dose, whose effect one pair of forks can measure, and scales it down."""
    steps = 30.0
    while True:
        run = rig.mark9(*sides, f"--jvm-arg=-Dplanted={steps}", "--measure-all", "--forks=1", "--max-time=1s", statuses=(0, 1, 3))
        slowdown: float = run["comparisons"][0]["ratio"]["value"] - 1
        if slowdown > 0.6:
            return steps * WANTED_SLOWDOWN / slowdown
        steps *= 10 if slowdown > 0.15 else 40


def trial(benchmark: str, classes: pathlib.Path, folder: pathlib.Path, rng: random.Random, explain: str) -> tuple[str, ...]:
    common = ["--cp", builds.libraries(), "--include", benchmark + "$"]
    profiled = rig.mark9("run", str(classes), *common, "--forks=1", "--max-time=1s", "--profile=jfr", f"--profile-dir={folder}")
    candidates = methods_on_stacks(profiled["results"][0]["profiles"][0]["stacks"])
    chosen = rng.sample(candidates, min(len(candidates), 1 + DECOYS))
    planted = folder / benchmark
    subprocess.run(["java", "-cp", builds.tools(), "dev.mark9.corpus.Planter", builds.libraries(), str(planted), *chosen], check=True)
    sides = ["compare", str(classes), str(classes), "--new-cp", str(planted), *common]
    result = rig.mark9(*sides, f"--jvm-arg=-Dplanted={steps_for_slowdown(sides)}", "--explain", explain,
                       statuses=(0, 1, 3))["comparisons"][0]
    named = [each["method"] for each in result.get("explanation", {}).get("methods", [])]
    outcome = "no `slower`" if result["verdict"] != "slower" else "first" if named[:1] == chosen[:1] else named[0] if named else "none"
    return benchmark.split(".")[-1], chosen[0], f"{result['ratio']['value'] - 1:+.0%}", outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--include", default=builds.HELD_OUT, help="other benchmarks than the held-out ones")
    parser.add_argument("--explain", default="auto", help="the profiler")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    with tempfile.TemporaryDirectory() as name:
        classes = builds.build(pathlib.Path(name) / "benchmarks")
        listed = subprocess.run([*rig.MARK9, "list", str(classes), "--cp", builds.libraries(), "--include", options.include],
                                capture_output=True, text=True, check=True).stdout.split()
        print(rig.table(("Benchmark", "Planted in", "Slowdown", "Named")))
        for benchmark in listed:
            print("| " + " | ".join(trial(benchmark, classes, pathlib.Path(name), rng, options.explain)) + " |", flush=True)


if __name__ == "__main__":
    main()
