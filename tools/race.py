#!/usr/bin/env python3
"""Races Mark9 against JMH on the same classes, and writes the tables of docs/race.md.

Run nothing else meanwhile. Stop it whenever you like: the same command goes on from the last finished heat.
"""
import argparse
import json
import os
import pathlib
import re
import shutil
import statistics
import subprocess
import sys
import time

import race_tables
import rig

MODULE = rig.ROOT / "tools/race"
TUNED = ["Compute.mix", "Allocation.concat", "Calls.polymorphic", "Memory.lookup", "Allocation.stream", "Jackson.read",
         "CommonsMath.invert", "Memory.sort"]
HELD_OUT = ["Compute.haversine", "Jackson.write", "Memory.chase", "CommonsMath.fourier"]
EMPTY = "Compute.empty"
PLANTED = "Planted.digest"
COMMON = "-f 3 -wi 3 -i 5 -w 1 -r 1".split()
PARTS = ["idle", "load", "warm", "methods", "gate", "floor", "defaults"]


class Track:
    """The two harnesses on one JVM. It has its own copy of the jars, so that a rebuild cannot change a race half-way."""

    def __init__(self, folder, java):
        self.folder, self.java = folder, java
        self.classes = folder / "classes"
        if not (folder / "mark9.jar").exists():
            self.build()
        self.libraries = os.pathsep.join(sorted(map(str, folder.glob("libraries/*.jar"))))
        self.class_path = f"{self.classes}{os.pathsep}{self.libraries}"

    def build(self):
        subprocess.run("mvn -B -q -Dquick -pl harness-cli,tools/race -am package".split(), cwd=rig.ROOT, check=True)
        libraries = shutil.copytree(MODULE / "target/dependency", self.folder / "libraries", dirs_exist_ok=True)
        shutil.rmtree(self.classes, ignore_errors=True)
        self.classes.mkdir()
        subprocess.run(["javac", "--release", "17", "-processor", "org.openjdk.jmh.generators.BenchmarkProcessor",
                        "-cp", os.pathsep.join(map(str, libraries.glob("*.jar"))), "-d", self.classes,
                        *MODULE.glob("src/main/java/**/*.java")], check=True)
        shutil.copy(rig.ROOT / "harness-cli/target/mark9.jar", self.folder / "mark9.part")
        (self.folder / "mark9.part").rename(self.folder / "mark9.jar")

    def jmh(self, workload, *options):
        file = self.folder / "jmh.json"
        start = time.monotonic()
        subprocess.run([self.java, "-cp", self.class_path, "org.openjdk.jmh.Main", pattern(workload), *options,
                        "-foe", "true", "-rf", "json", "-rff", file], stdout=subprocess.DEVNULL, check=True)
        wall = time.monotonic() - start
        metric = json.loads(file.read_text())[0]["primaryMetric"]
        low, high = metric["scoreConfidence"]
        return {"value": metric["score"], "printed": [low, high], "iterations": sum(metric["rawData"], []), "wall": wall}

    def run(self, *arguments):
        """Runs Mark9 as its launcher does."""
        command = [self.java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", self.folder / "mark9.jar"]
        return rig.mark9(*arguments, "--cp", self.libraries, command=command)

    def mark9(self, workloads, *options):
        """Measures workloads in one command. Each is charged an equal share of the time that the command spent on none."""
        run = self.run("run", self.classes, "--include", "|".join(map(pattern, workloads)), *options)
        common = run["wall"] - sum(result["elapsedSeconds"] for result in run["results"])
        return {result["benchmark"].removeprefix("dev.mark9.race."): {
            **result["timeNs"], "withGc": result["withGcNs"], "raw": result["rawNs"], "forks": len(result["forks"]),
            "wall": result["elapsedSeconds"] + common / len(workloads), "start": common,
            "overhead": (result["elapsedSeconds"] - sum(fork["elapsedSeconds"] for fork in result["forks"])) / len(result["forks"]),
            "warnings": [warning["id"] for warning in result["warnings"]],
            "machine": "Java {javaVersion} on {cores} cores of an {cpu}".format(**run["environment"]),
        } for result in run["results"]}

    def bare_start(self):
        times = []
        for _ in range(15):
            start = time.monotonic()
            subprocess.run([self.java, "-cp", self.classes, "dev.mark9.race.Bare"], check=True)
            times.append(time.monotonic() - start)
        return {"wall": statistics.median(times)}

    def gate(self, words):
        """One verdict from each harness on 1,000 words against so many. JMH gets the time that Mark9 took."""
        run = self.run("compare", self.classes, self.classes, "--include", pattern(PLANTED), f"--new-jvm-arg=-Dwords={words}")
        # Each side is two forks of six iterations, after the start of three JVMs.
        length = f"{max(100, round((run['wall'] / 2 - 0.9) / 12 * 1000))}ms"
        old, new = (self.jmh(PLANTED, *f"-f 2 -wi 1 -i 5 -w {length} -r {length}".split(), f"-jvmArgs=-Dwords={count}")
                    for count in (1000, words))
        return {"mark9": run["comparisons"][0]["verdict"], "wall": run["wall"], "jmhWall": old["wall"] + new["wall"],
                "old": old, "new": new}


def pattern(workload):
    return re.escape("." + workload) + "$"


def heats(track, options):
    """Every heat: its part, entrant, workloads and number, and what runs it and gives a record for each workload."""
    workloads = [name for name in TUNED + HELD_OUT if re.search(options.include, name)]

    def single(part, entrant, name, number, run, *arguments):
        return part, entrant, [name], number, lambda: {name: run(*arguments)}

    def suite(part, entrant, names, number, *arguments):
        return part, entrant, names, number, lambda: track.mark9(names, *arguments)

    for part in ["idle", "load"]:
        for number in range(options.runs):
            yield from (single(part, "jmh", name, number, track.jmh, name, *COMMON) for name in workloads)
            yield suite(part, "mark9", workloads, number)
    yield from (suite("warm", "mark9", [name], 0, "--warmup", "20s", "--forks", "3") for name in workloads)
    for number in range(options.runs):
        yield from (suite("methods", method, workloads, number, "--method", method, "--forks", "1") for method in ["mark8", "minimum"])
        yield suite("methods", "mark9", workloads, number)
    for number in range(50):
        planted = number % 5 == 0
        yield single("gate", "both", "planted" if planted else "identical", number, track.gate, 1050 if planted else 1000)
    for number in range(3):
        yield single("floor", "bare", "", number, track.bare_start)
        yield single("floor", "jmh", EMPTY, number, track.jmh, EMPTY, *"-f 1 -wi 2 -i 3 -w 1 -r 1".split())
        yield suite("floor", "smoke", [EMPTY], number, "--preset", "smoke", "--forks", "15")
        yield suite("floor", "mark9", [EMPTY], number)
    yield single("defaults", "jmh", "Jackson.read", 0, track.jmh, "Jackson.read")
    yield suite("defaults", "mark9", ["Jackson.read"], 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--java", default="java", help="the JVM for both harnesses")
    parser.add_argument("--runs", type=int, default=6, help="runs of each workload under each harness (6)")
    parser.add_argument("--include", default="", help="a regular expression that picks workloads")
    parser.add_argument("--folder", type=pathlib.Path, help="where the race is kept; delete it to start afresh")
    parser.add_argument("--tables", action="store_true", help="only write the tables, from the heats so far")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"a part is one of {', '.join(PARTS)}")
    said = subprocess.run([options.java, "--version"], capture_output=True, text=True, check=True).stdout
    release = re.search(r"\d+", said)[0]
    folder = (options.folder or MODULE / "target" / f"race-{release}").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / "heats.json"
    done = {tuple(key): heat for key, heat in json.loads(file.read_text())} if file.exists() else {}
    todo = [] if options.tables else [
        (part, entrant, names, number, run) for part, entrant, names, number, run in heats(Track(folder, options.java), options)
        if part in (options.parts or PARTS) and any((part, entrant, name, number) not in done for name in names)]
    try:
        for count, (part, entrant, names, number, run) in enumerate(todo, 1):
            print(f"[{count}/{len(todo)}] {part}, run {number + 1}: {entrant}", *names[:1], "and more" * (len(names) > 1), flush=True)
            with rig.load(rig.ON_OFF_LOAD if part == "load" else ""):
                done.update({(part, entrant, name, number): record for name, record in run().items()})
            file.with_suffix(".part").write_text(json.dumps(list(done.items())))
            file.with_suffix(".part").replace(file)
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
    sections = race_tables.render(done, TUNED, HELD_OUT)
    print("\n\n".join(sections.values()) or "The tables need two runs of a workload in the part idle or load.")
    for section, text in sections.items():
        rig.publish(rig.ROOT / "docs/race.md", f"java {release}{section}", text)


if __name__ == "__main__":
    main()
