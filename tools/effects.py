#!/usr/bin/env python3
"""Tries memory, start-up and answers on the corpus, and prints the figures of docs/accuracy.md. Run `mvn package -Dquick` first."""
import argparse
import os
import pathlib
import subprocess
import tempfile

import builds
import rig

TOOLS = rig.ROOT / "tools"


def memory(java: str, flag: str, jol: str) -> float:
    """The largest relative difference between what Mark9 and JOL say that a collection keeps."""
    source, libraries = str(TOOLS / "Footprints.java"), os.pathsep.join([builds.libraries(), jol])
    printed = subprocess.run([java, flag, "-Djol.magicFieldOffset=true", "-cp", os.pathsep.join([libraries, rig.CLI_JAR]), source],
                             check=True, capture_output=True, text=True).stdout
    expected = {name: float(size) for name, size in (line.split() for line in printed.splitlines() if line.startswith("Footprints."))}
    results = rig.mark9("count", source, "--cp", libraries, "--jvm", java, f"--jvm-arg={flag}", "--calls", "20")["results"]
    return max(abs(float(each["work"]["retainedBytes"]) / expected[each["benchmark"]] - 1) for each in results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jol", help="the jar of org.openjdk.jol:jol-core")
    parser.add_argument("--java", nargs="+", default=["java"], help="the JVMs on which to measure memory")
    options = parser.parse_args()
    for java in options.java:
        for flag in ("-XX:+UseCompressedOops", "-XX:-UseCompressedOops"):
            print(f"{java} {flag}: within {memory(java, flag, options.jol):.2%} of JOL", flush=True)
    source = str(TOOLS / "WrongAnswers.java")
    planted = rig.mark9("compare", source, source, "--cp", builds.libraries(), "--new-jvm-arg=-Dwrong=true", "--work-only", statuses=(0, 1, 3))
    print(f"Missed, of {len(planted['comparisons'])} wrong answers:",
          [(each["benchmark"], each["answers"]) for each in planted["comparisons"] if each["answers"] != "different"], flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        classes = str(builds.build(folder / "benchmarks"))
        harmless = rig.mark9("compare", classes, classes, "--old-cp", builds.libraries(), "--new-cp", builds.moved_libraries(folder / "moved"),
                             "--work-only", statuses=(0, 1, 3))
        counted = [rig.mark9("count", classes, "--cp", builds.libraries()) for _ in range(2)]
    print(f"Not the same answer after a harmless edit, of {len(harmless['comparisons'])}:",
          [(each["benchmark"], each["answers"]) for each in harmless["comparisons"] if each["answers"] != "same"])
    first, again = ({each["benchmark"]: (each["work"]["startup"]["classes"], each["work"]["startup"]["bytecodes"])
                     for each in run["results"]} for run in counted)
    print(f"Start-up differs between two runs, of {len(first)}:", [(name, first[name], again[name]) for name in first if first[name] != again[name]])


if __name__ == "__main__":
    main()
