"""Compiles the corpus for both harnesses, as it is or with a change whose effect is known, and runs JMH on it."""
import json
import os
import pathlib
import re
import shutil
import subprocess
import time

import rig

CORPUS = rig.ROOT / "tools/corpus"
HELD_OUT_NAMES = ("commonmark", "jodaTime", "jacksonWrite", "protobuf", "caffeine", "escapeHtml", "bzip2", "hdrHistogram")
HELD_OUT = rf"\.({'|'.join(HELD_OUT_NAMES)})$"

BENCHMARK = re.compile(r"@Benchmark\s+public (?P<type>\S+) (?P<name>\w+)\((?P<parameter>[\w ]*)\)(?P<throws>[\w ]*)\{")
REPEATING = """
    {type} {name}Result;
    int {name}Calls;

    @Benchmark
    public {type} {name}({parameter}){throws}{{
        int times = ++{name}Calls == 20 ? {times} : 1;
        {name}Calls %= 20;
        {type} result = {name}Once({argument});
        while (--times > 0) {{
            {name}Result = result;
            result = {name}Once({argument});
        }}
        return result;
    }}

    private {type} {name}Once({parameter}){throws}{{"""


def libraries() -> str:
    jars = (CORPUS / "target/dependency").glob("*.jar")
    return os.pathsep.join(sorted(str(jar) for jar in jars if not jar.name.startswith("harness-core")))


def tools() -> str:
    """The class path of the corpus's own programs."""
    return os.pathsep.join(map(str, [*CORPUS.glob("target/harness-corpus-*.jar"), CORPUS / "target/dependency/*"]))


def repeating(source: str, times: int, only: str) -> str:
    """Makes every twentieth call do its work so many times, in the benchmarks whose names match. Twice is 5% more work."""
    return BENCHMARK.sub(
        lambda found: REPEATING.format(**found.groupdict(), argument=found["parameter"].split(" ")[-1],
                                       times=times if re.fullmatch(only, found["name"]) else 1), source)


def build(folder: pathlib.Path, times: int | None = None, only: str = ".*") -> pathlib.Path:
    """Returns a folder of classes with JMH's generated code in it. One that is already there is kept."""
    classes = folder / "classes"
    if not classes.exists():
        classes.mkdir(parents=True)
        for file in CORPUS.glob("src/main/java/**/benchmarks/*.java"):
            (folder / file.name).write_text(file.read_text() if times is None else repeating(file.read_text(), times, only))
        subprocess.run(["javac", "-g", "--release", "17", "-processor", "org.openjdk.jmh.generators.BenchmarkProcessor",
                        "-cp", libraries(), "-d", str(classes), *map(str, folder.glob("*.java"))], check=True)
    return classes


def moved_libraries(folder: pathlib.Path) -> str:
    """A class path of the libraries with methods added, renamed and reordered in every class. JMH stays as it is."""
    originals = [pathlib.Path(jar) for jar in libraries().split(os.pathsep)]
    if not folder.exists():
        folder.mkdir(parents=True)
        copies = [shutil.copy(jar, folder) for jar in originals]
        subprocess.run(["java", "-cp", tools(), "dev.mark9.corpus.Mover",
                        *(copy for copy in copies if "jmh-" not in pathlib.Path(copy).name)], check=True)
    return os.pathsep.join(str(folder / jar.name) for jar in originals)


def jmh(java: str, classes: pathlib.Path, include: str, options: str) -> tuple[dict[str, list[float]], float]:
    """Each benchmark's iterations in nanoseconds, and the seconds that a benchmark took."""
    file = classes.parent / "jmh.json"
    start = time.monotonic()
    subprocess.run([java, "-cp", f"{classes}{os.pathsep}{libraries()}", "org.openjdk.jmh.Main", include, *options.split(),
                    "-tu", "ns", "-foe", "true", "-rf", "json", "-rff", str(file)], stdout=subprocess.DEVNULL, check=True)
    scores = {entry["benchmark"]: [score for fork in entry["primaryMetric"]["rawData"] for score in fork]
              for entry in json.loads(file.read_text())}
    return scores, (time.monotonic() - start) / len(scores)
