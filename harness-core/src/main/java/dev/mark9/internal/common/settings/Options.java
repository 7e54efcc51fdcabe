package dev.mark9.internal.common.settings;

import static dev.mark9.internal.common.settings.Command.COMPARE;
import static dev.mark9.internal.common.settings.Command.DOCTOR;
import static dev.mark9.internal.common.settings.Command.LIST;
import static dev.mark9.internal.common.settings.Command.REPORT;
import static dev.mark9.internal.common.settings.Command.RUN;
import static dev.mark9.internal.common.settings.Trait.CHECKOUT;
import static dev.mark9.internal.common.settings.Trait.JUDGING;
import static dev.mark9.internal.common.settings.Trait.NEEDS_EVERY_CASE;
import static dev.mark9.internal.common.settings.Trait.NEEDS_FORKS;
import static dev.mark9.internal.common.settings.Trait.NEEDS_TIMES;
import static dev.mark9.internal.common.settings.Trait.NEUTRAL;
import static dev.mark9.internal.common.settings.Trait.NOT_FOR_TASKS;
import static dev.mark9.internal.common.settings.Trait.NOT_FOR_TESTS;
import static dev.mark9.internal.common.settings.Trait.STORED;
import static dev.mark9.internal.common.settings.Trait.TIMING;
import static dev.mark9.internal.common.settings.Trait.WATCH;
import static dev.mark9.internal.common.settings.Trait.WRITES;

import dev.mark9.Mode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Every option. The command line and the plugins are all built from this table. */
public final class Options {
    private static final List<Option<?>> ALL = new ArrayList<>();

    private static final Set<Command> SELECTING = Set.of(RUN, LIST, COMPARE);
    private static final Set<Command> SELECTING_OR_BISECT = Set.of(RUN, LIST, COMPARE, Command.BISECT);
    private static final Set<Command> MEASURING_OR_BISECT = Set.of(RUN, COMPARE, Command.BISECT);
    private static final Set<Command> MEASURING = Set.of(RUN, COMPARE);
    private static final Set<Command> FORKING = Set.of(RUN, COMPARE, Command.BISECT, DOCTOR);
    private static final Set<Command> REPORTING = Set.of(RUN, COMPARE, REPORT, Command.HISTORY);
    private static final Set<Command> COMPARING = Set.of(COMPARE);
    private static final Set<Command> BUILDING = Set.of(COMPARE, Command.BISECT);

    public static final Option<String> CP = many(
            "cp",
            "PATH",
            text -> text,
            SELECTING_OR_BISECT,
            "More class path: jars, folders and dir/* wildcards. In compare, for both sides.",
            WATCH,
            NOT_FOR_TESTS);
    public static final Option<Pattern> INCLUDE = many(
            "include",
            "REGEX",
            Parsers::regex,
            SELECTING_OR_BISECT,
            "Only benchmarks whose pkg.Class.method contains a match.",
            WATCH,
            STORED,
            NOT_FOR_TASKS,
            Trait.GROW);
    public static final Option<Pattern> EXCLUDE = many(
            "exclude",
            "REGEX",
            Parsers::regex,
            SELECTING_OR_BISECT,
            "No benchmark whose pkg.Class.method contains a match.",
            WATCH,
            STORED,
            NOT_FOR_TASKS,
            Trait.GROW);
    public static final Option<Map.Entry<String, List<String>>> PARAM = many(
            "param",
            "NAME=V1,V2",
            Parsers::param,
            SELECTING_OR_BISECT,
            "Replace a parameter's values. Write \\, for a comma inside a value.",
            WATCH,
            NOT_FOR_TESTS,
            NOT_FOR_TASKS);

    public static final Option<String> MAIN = one(
            "main",
            "CLASS",
            "",
            Parsers::nonBlank,
            SELECTING_OR_BISECT,
            "In place of benchmarks, time this class's main method, from the launch of its JVM to the end.",
            WATCH,
            NOT_FOR_TESTS,
            NOT_FOR_TASKS,
            NEEDS_FORKS);
    public static final Option<String> MAIN_ARG = many(
            "main-arg",
            "WORD",
            text -> text,
            SELECTING_OR_BISECT,
            "An argument for that main method.",
            WATCH,
            NOT_FOR_TESTS,
            NOT_FOR_TASKS);
    public static final Option<List<Mode>> MODE = many(
            "mode",
            "NAME",
            Parsers.choices(Mode.class),
            SELECTING_OR_BISECT,
            "time, throughput, latency, fixed-work or cold-start, in place of the benchmarks' own.",
            WATCH,
            NOT_FOR_TESTS);
    public static final Option<List<Integer>> THREADS = many(
            "threads",
            "N,N",
            Parsers::threads,
            SELECTING_OR_BISECT,
            "Thread counts, with a case for each, in place of the benchmarks' own. 'cores' is one for each core.",
            WATCH,
            NOT_FOR_TESTS);
    public static final Option<List<Double>> RATE = many(
            "rate",
            "N/s",
            Parsers::rates,
            SELECTING_OR_BISECT,
            "In the latency mode, start calls on a schedule, such as 1000/s, and count from when each was due. Several rates give a case each.",
            TIMING,
            NOT_FOR_TESTS);
    public static final Option<Boolean> AWAIT = flag(
            "await",
            MEASURING_OR_BISECT,
            "End an operation when the Future or CompletionStage that it returns completes.",
            WATCH,
            NOT_FOR_TESTS);
    public static final Option<Boolean> VIRTUAL_THREADS = flag(
            "virtual-threads",
            MEASURING_OR_BISECT,
            "Call the benchmarks on virtual threads, which needs Java 21 or later in the forks.",
            NOT_FOR_TESTS,
            NOT_FOR_TASKS);
    public static final Option<Integer> CALLS = one(
            "calls",
            "N",
            "",
            Parsers.integer(1, Integer.MAX_VALUE),
            MEASURING,
            "The calls in a batch, for fixed-work and cold-start.",
            NOT_FOR_TESTS);
    public static final Option<Unit> UNIT = one(
            "unit",
            "NAME",
            "",
            Unit::parse,
            MEASURING,
            "Show times in, and throughput per, ns, us, ms, s, min, h or day.",
            TIMING);
    public static final Option<Shard> SHARD = one(
            "shard",
            "I/N",
            "1/1",
            Shard::parse,
            SELECTING,
            "Only the I-th of N parts of the cases. report merges the parts' results.",
            NOT_FOR_TESTS,
            NOT_FOR_TASKS);

    public static final Option<Boolean> JMH_ITERATIONS = flag(
            "jmh-iterations",
            MEASURING_OR_BISECT,
            "Give JMH benchmarks the forks, iterations and times that they ask for, instead of measuring adaptively.",
            TIMING,
            NOT_FOR_TESTS);
    public static final Option<Map.Entry<String, String>> JMH_OVERRIDE = many(
            "jmh-override",
            "NAME=VALUE",
            Parsers::jmhOverride,
            SELECTING,
            "Replace an attribute of JMH's annotations, as in Warmup.iterations=3.",
            NOT_FOR_TESTS);

    public static final Option<Preset> PRESET = one(
            "preset",
            "NAME",
            "default",
            Parsers.choice(Preset.class),
            MEASURING_OR_BISECT,
            "smoke (call each case once), quick, default or thorough.",
            TIMING,
            WATCH);
    public static final Option<MethodKind> METHOD = one(
            "method",
            "NAME",
            "adaptive",
            Parsers.choice(MethodKind.class),
            Set.of(RUN),
            "adaptive, mark8 (Sestoft's procedure) or minimum (Chen, Revels and Edelman's).",
            TIMING);
    public static final Option<Integer> FORKS = one(
            "forks",
            "N",
            "",
            Parsers.integer(0, 1000),
            MEASURING_OR_BISECT,
            "Exactly this many JVMs for each case, instead of as many as the precision needs. 0 runs in-process, for debugging, with no timeout.",
            TIMING,
            WATCH);
    public static final Option<Duration> WARMUP = one(
            "warmup",
            "TIME",
            "0s",
            Parsers::duration,
            MEASURING_OR_BISECT,
            "Warm each fork up for at least this long, such as 500ms or 10s.",
            TIMING,
            WATCH);
    public static final Option<Pattern> WARMUP_WITH = many(
            "warmup-with",
            "REGEX",
            Parsers::regex,
            MEASURING,
            "Run the benchmarks that match in each fork first, so that the JIT has seen their types too.",
            TIMING,
            NOT_FOR_TESTS,
            NEEDS_FORKS);
    public static final Option<Boolean> WARMUP_BULK = flag(
            "warmup-bulk",
            MEASURING,
            "Likewise run all the chosen benchmarks in each fork first.",
            TIMING,
            NOT_FOR_TESTS,
            NOT_FOR_TASKS,
            NEEDS_FORKS);
    public static final Option<Dirty> DIRTY = one(
            "dirty",
            "NAME",
            "",
            Parsers.choice(Dirty.class),
            MEASURING,
            "benchmarks or tests. Measure each case twice: in a clean JVM, and after the project's other benchmarks or its unit tests have run in the same one.",
            TIMING,
            NOT_FOR_TESTS,
            NOT_FOR_TASKS,
            NEEDS_FORKS,
            NEEDS_TIMES);
    public static final Option<Integer> WARMUP_FORKS = one(
            "warmup-forks",
            "N",
            "0",
            Parsers.integer(0, 1000),
            MEASURING,
            "Throw away this many forks of each case first.",
            TIMING);
    public static final Option<Boolean> FORCE_GC =
            flag("force-gc", MEASURING, "Collect the garbage before each iteration.", TIMING);
    public static final Option<Duration> MAX_TIME = one(
            "max-time",
            "TIME",
            "",
            Parsers::positiveDuration,
            MEASURING_OR_BISECT,
            "The time for each case, though its first three forks always run. What one does not need goes to the others. By default 5s, or 20s for the two sides in compare.",
            TIMING,
            WATCH);
    public static final Option<Duration> TIME_LIMIT = one(
            "time-limit",
            "TIME",
            "",
            Parsers::positiveDuration,
            MEASURING,
            "The time for the whole command, such as 10min. The cases share it, and no fork starts that would overrun it.",
            TIMING);
    public static final Option<Integer> JOBS = one(
            "jobs",
            "N",
            "1",
            Parsers.integer(1, 1024),
            MEASURING,
            "Measure this many cases at once, each on physical cores of its own. They still share memory and the last cache. Linux only.",
            TIMING,
            NEEDS_FORKS);
    public static final Option<Double> PRECISION = one(
            "precision",
            "PERCENT",
            "",
            Parsers.percent(0.0001, 100),
            MEASURING,
            "Stop adding forks when the interval is within this of the figure. By default 2%.",
            TIMING);
    public static final Option<Double> CONFIDENCE = one(
            "confidence",
            "PERCENT",
            "95%",
            Parsers.percent(50, 99.999),
            MEASURING_OR_BISECT,
            "The confidence of intervals and verdicts.",
            WATCH,
            JUDGING,
            STORED);
    public static final Option<Duration> TIMEOUT = one(
            "timeout",
            "TIME",
            "10min",
            Parsers::positiveDuration,
            MEASURING_OR_BISECT,
            "Fail a case when one call or fixture takes longer.",
            WATCH,
            Trait.GROW);
    public static final Option<Jit> JIT = one(
            "jit",
            "NAME",
            "matched",
            Parsers.choice(Jit.class),
            BUILDING,
            "matched (both forks of a pair compile by one plan, which differs from pair to pair) or natural (each compiles as any JVM does).",
            TIMING,
            WATCH);
    public static final Option<Duration> LEAD_IN = one(
            "lead-in",
            "TIME",
            "500us",
            Parsers::duration,
            MEASURING,
            "Untimed calls that refill the caches before each turn of a paired fork. It grows when a benchmark needs more.",
            TIMING);
    public static final Option<Boolean> ONE_AT_A_TIME = flag(
            "one-at-a-time",
            MEASURING_OR_BISECT,
            "Never keep two forks alive: run compared forks one after another. Mark9 does so by itself for forks that it sees share a file or a port.",
            WATCH);
    public static final Option<Long> SEED = one(
            "seed",
            "N",
            "",
            Parsers::seed,
            MEASURING,
            "The seed that shuffles forks and turns. By default a new one, which the result records. The search for slow inputs takes it too, and by default 0.",
            TIMING,
            Trait.GROW);

    public static final Option<Path> JVM = many(
            "jvm",
            "PATH",
            Parsers::path,
            FORKING,
            "A java executable or a JDK's folder, for the forks. In run, repeat it to compare JVMs.",
            WATCH,
            NEEDS_FORKS,
            Trait.GROW);
    public static final Option<String> JVM_ARG = many(
            "jvm-arg",
            "ARG",
            Parsers::nonBlank,
            FORKING,
            "An argument for the forks' JVM, such as -Xmx1g.",
            WATCH,
            NEEDS_FORKS,
            Trait.GROW);
    public static final Option<String> JVM_FLAGS = many(
            "jvm-flags",
            "ARGS",
            text -> text,
            Set.of(RUN),
            "One set of arguments for the forks' JVM, separated by spaces. Repeat it to compare sets, on each --jvm.",
            NEEDS_FORKS,
            NOT_FOR_TESTS,
            NOT_FOR_TASKS);
    public static final Option<Boolean> NO_COMPILER_BLACKHOLES = flag(
            "no-compiler-blackholes",
            FORKING,
            "Consume values in plain Java even if the JVM can do it at no cost.",
            TIMING);

    public static final Option<Path> DIRECTORY = one(
            "directory",
            "DIR",
            "",
            Parsers::path,
            MEASURING_OR_BISECT,
            "The forks' working directory.",
            WATCH,
            NOT_FOR_TESTS);

    public static final Option<String> BASE = one(
            "base",
            "REF",
            "",
            Parsers::nonBlank,
            COMPARING,
            "In place of OLD and NEW: build this checkout and its merge base with a git ref, and compare those.",
            CHECKOUT);
    public static final Option<Boolean> TESTS = flag(
            "tests",
            SELECTING_OR_BISECT,
            "Take the checkout's unit tests as the cases, in place of benchmarks.",
            CHECKOUT);
    /** How long the search for slow inputs takes unless the user says: in a comparison, and by itself. */
    public static final Duration GROW_IN_COMPARE = Duration.ofSeconds(10);

    public static final Duration GROW_ALONE = Duration.ofSeconds(60);

    public static final Option<Duration> GROW = one(
            "grow",
            "TIME",
            "",
            Parsers::duration,
            Set.of(COMPARE, Command.GROW),
            "How long to search for an input on which the tests' work grows too fast. It is "
                    + GROW_IN_COMPARE.toSeconds() + "s in compare --tests, where 0s turns it off, and "
                    + GROW_ALONE.toSeconds() + "s in grow.",
            CHECKOUT,
            NEEDS_TIMES);
    public static final Option<Integer> GROW_TRIES = one(
            "grow-tries",
            "N",
            "",
            Parsers.integer(1, Integer.MAX_VALUE),
            Set.of(COMPARE, Command.GROW),
            "End that search after so many tries. With the same --seed, the search usually repeats.",
            CHECKOUT,
            NEEDS_TIMES);
    public static final Option<String> BUILD_ARG = many(
            "build-arg",
            "ARG",
            Parsers::nonBlank,
            SELECTING_OR_BISECT,
            "An argument for Maven or Gradle, such as -Pfast.",
            WATCH,
            CHECKOUT,
            Trait.GROW);
    public static final Option<BuildWith> BUILD_TOOL = one(
            "build-tool",
            "NAME",
            "",
            Parsers.choice(BuildWith.class),
            SELECTING_OR_BISECT,
            "maven or gradle, for a project that has both builds.",
            WATCH,
            CHECKOUT,
            Trait.GROW);
    public static final Option<String> BUILD_COMMAND = one(
            "build-command",
            "COMMAND",
            "",
            Parsers::nonBlank,
            SELECTING_OR_BISECT,
            "A shell command that builds a copy of the checkout, in place of Maven or Gradle.",
            WATCH,
            CHECKOUT,
            NOT_FOR_TESTS);
    public static final Option<String> BUILD_OUTPUT = many(
            "build-output",
            "ENTRIES",
            Parsers::nonBlank,
            SELECTING_OR_BISECT,
            "The class path that --build-command leaves, relative to the checkout: jars, folders and dir/* wildcards.",
            WATCH,
            CHECKOUT);
    public static final Option<String> OLD_CP =
            many("old-cp", "PATH", text -> text, COMPARING, "More class path for the old side.", NOT_FOR_TESTS);
    public static final Option<String> NEW_CP =
            many("new-cp", "PATH", text -> text, COMPARING, "More class path for the new side.", NOT_FOR_TESTS);
    public static final Option<Path> OLD_JVM =
            one("old-jvm", "PATH", "", Parsers::path, COMPARING, "The old side's JVM.", NOT_FOR_TESTS, NEEDS_FORKS);
    public static final Option<Path> NEW_JVM =
            one("new-jvm", "PATH", "", Parsers::path, COMPARING, "The new side's JVM.", NOT_FOR_TESTS, NEEDS_FORKS);
    public static final Option<String> OLD_JVM_ARG = many(
            "old-jvm-arg",
            "ARG",
            Parsers::nonBlank,
            COMPARING,
            "A JVM argument for the old side.",
            NOT_FOR_TESTS,
            NEEDS_FORKS);
    public static final Option<String> NEW_JVM_ARG = many(
            "new-jvm-arg",
            "ARG",
            Parsers::nonBlank,
            COMPARING,
            "A JVM argument for the new side.",
            NOT_FOR_TESTS,
            NEEDS_FORKS);
    /** A test is seldom a use that matters, and a new check can add several percent to one of a few nanoseconds. */
    static final String TESTS_THRESHOLD = "10%";

    public static final Option<Double> THRESHOLD = one(
            "threshold",
            "PERCENT",
            "2%",
            Parsers.percent(0, 10_000),
            Set.of(RUN, COMPARE, Command.BISECT, Command.HISTORY),
            "The least difference in time that counts as slower or faster. With --tests the default is "
                    + TESTS_THRESHOLD + ".",
            TIMING,
            WATCH,
            JUDGING,
            STORED);
    public static final Option<Map.Entry<Pattern, Double>> THRESHOLD_FOR = many(
            "threshold-for",
            "REGEX=PERCENT",
            Parsers::thresholdFor,
            COMPARING,
            "The threshold of the cases that match. The last match counts.",
            TIMING,
            JUDGING,
            STORED);
    public static final Option<Pattern> REPORT_ONLY = many(
            "report-only",
            "REGEX",
            Parsers::regex,
            COMPARING,
            "Report the cases that match, but never fail because of them.",
            JUDGING,
            STORED);
    public static final Option<Map.Entry<Pattern, Double>> ACCEPT = many(
            "accept",
            "REGEX[=PERCENT]",
            Parsers::accepted,
            COMPARING,
            "Let the cases that match be slower, by no more than this if a percentage is given. A commit's trailer Mark9-Accept gives it for that pull request alone.",
            JUDGING,
            STORED);
    public static final Option<Path> THRESHOLDS = one(
            "thresholds",
            "FILE",
            "",
            Parsers::path,
            COMPARING,
            "A pattern and its threshold, or report-only, on each line. By default mark9-thresholds.txt, if the project has one.");
    public static final Option<Boolean> MEASURE_ALL =
            flag("measure-all", BUILDING, "Measure a case even if it runs no changed code.", WATCH);
    public static final Option<ExplainWith> EXPLAIN = one(
            "explain",
            "NAME",
            "auto",
            Parsers.choice(ExplainWith.class),
            BUILDING,
            "The profiler that says why a case is slower or faster: auto (async-profiler where it runs, or else JFR), jfr or none.",
            NEUTRAL);
    public static final Option<Double> PERCENTILE = many(
            "percentile",
            "PERCENT",
            Parsers.percent(1, 100),
            COMPARING,
            "In the latency mode, judge this percentile too, such as 99.",
            TIMING,
            STORED,
            NOT_FOR_TESTS,
            NEEDS_TIMES);
    public static final Option<Double> ALLOC_THRESHOLD = one(
            "alloc-threshold",
            "PERCENT",
            "",
            Parsers.percent(0, 10_000),
            COMPARING,
            "Count a rise of more than this in bytes per operation as a regression.",
            TIMING,
            JUDGING,
            STORED,
            NEEDS_TIMES);
    public static final Option<Double> RETAINED_THRESHOLD = one(
            "retained-threshold",
            "PERCENT",
            "",
            Parsers.percent(0, 10_000),
            COMPARING,
            "Count a rise of more than this in the memory that an operation keeps, or in the size of the state, as a regression.",
            JUDGING,
            STORED,
            NOT_FOR_TESTS);
    public static final Option<Double> WORK_THRESHOLD = one(
            "work-threshold",
            "PERCENT",
            "",
            Parsers.percent(0, 10_000),
            Set.of(COMPARE, Command.BISECT, Command.HISTORY),
            "Count a rise of more than this in the bytecodes executed as a regression.",
            JUDGING,
            STORED);
    public static final Option<Boolean> WORK_ONLY = flag(
            "work-only",
            Set.of(COMPARE, Command.BISECT, Command.HISTORY),
            "Judge by the counted work, and do not time. More work is then a regression, by default from 0.5%.",
            WATCH,
            JUDGING,
            STORED);
    public static final Option<Boolean> UNTIL_DECIDED = flag(
            "until-decided",
            COMPARING,
            "Go on from the pairs that the same comparison left undecided, for up to ten times --max-time.",
            TIMING,
            NEUTRAL);
    public static final Option<Boolean> FAIL_ON_INCONCLUSIVE =
            flag("fail-on-inconclusive", COMPARING, "Count an inconclusive verdict as a regression.", JUDGING, STORED);
    public static final Option<Boolean> FAIL_ON_UNMEASURED = flag(
            "fail-on-unmeasured",
            COMPARING,
            "Fail if a method or a module has changed and no benchmark runs it.",
            JUDGING);
    public static final Option<List<WarningId>> FAIL_ON = many(
            "fail-on",
            "ID",
            Parsers.choices(WarningId.class),
            MEASURING,
            "Fail a benchmark that raises this warning, such as eliminated.",
            TIMING,
            JUDGING,
            STORED,
            NEEDS_TIMES,
            NEEDS_EVERY_CASE);

    public static final Option<Boolean> FAIL_FAST =
            flag("fail-fast", MEASURING, "Stop at the first benchmark that fails.", TIMING, NEUTRAL);
    public static final Option<Boolean> GATE = flag(
            "gate",
            Set.of(Command.HISTORY, REPORT),
            "Exit with 1 on a regression: in history, of the newest run; in report, of a comparison or its merged shards.");

    public static final Option<List<ProfileRequest>> PROFILE = many(
            "profile",
            "NAME",
            ProfileRequest::parse,
            MEASURING,
            "Explain each case's steady state in an extra fork: async, jfr, inlining, asm, perfasm, perf, perfnorm, pauses, safepoints, comp, cl or mempool. Options follow as for JMH: async:event=alloc.",
            TIMING,
            NEUTRAL,
            NEEDS_FORKS,
            NEEDS_EVERY_CASE);
    public static final Option<Path> PROFILE_DIR = one(
            "profile-dir",
            "DIR",
            "",
            Parsers::path,
            MEASURING,
            "Where profiles' files are kept. By default mark9/profiles in your cache folder.",
            TIMING,
            NEUTRAL);

    public static final Option<Path> JSON = one(
            "json",
            "FILE",
            "",
            Parsers::path,
            MEASURING,
            "Write the result file.",
            NEUTRAL,
            WRITES,
            STORED,
            Trait.GROW);
    public static final Option<Boolean> RESUME = flag(
            "resume",
            MEASURING_OR_BISECT,
            "Continue the interrupted run that was writing the --json file, or the interrupted bisect.",
            TIMING,
            NEUTRAL,
            NOT_FOR_TASKS);
    public static final Option<String> LABEL =
            one("label", "TEXT", "", text -> text, MEASURING, "A name for this run, which history shows.", STORED);
    public static final Option<String> COMMIT = one(
            "commit",
            "TEXT",
            "",
            text -> text,
            MEASURING,
            "The commit to record. By default the one that git has checked out.",
            STORED);
    public static final Option<Format> FORMAT = one(
            "format",
            "NAME",
            "text",
            Parsers.choice(Format.class),
            REPORTING,
            "text, markdown, csv, gnuplot, html, json, junit, github, jmh-json, jmh-csv, jmh-scsv or jmh-latex.",
            NEUTRAL,
            STORED,
            Trait.GROW);
    public static final Option<Path> OUTPUT = one(
            "output",
            "FILE",
            "",
            Parsers::path,
            REPORTING,
            "Write the report to a file instead of standard output.",
            NEUTRAL,
            WRITES,
            STORED,
            Trait.GROW);
    public static final Option<Path> HTML = one(
            "html",
            "FILE",
            "",
            Parsers::path,
            Set.of(RUN, COMPARE, REPORT),
            "Write the HTML report too, whatever the --format.",
            NEUTRAL,
            WRITES,
            STORED,
            Trait.GROW);
    public static final Option<Boolean> VERBOSE =
            flag("verbose", Set.of(RUN, COMPARE, REPORT), "Show each fork's statistics and discards.", NEUTRAL, STORED);
    public static final Option<Boolean> KEEP_SAMPLES =
            flag("keep-samples", MEASURING, "Put every sample in the result file.", TIMING);
    public static final Option<Boolean> SHOW_COMMAND =
            flag("show-command", MEASURING, "Print each case's fork command line.", TIMING, NEUTRAL);
    public static final Option<Duration> LOCK_WAIT = one(
            "lock-wait",
            "TIME",
            "30min",
            Parsers::duration,
            FORKING,
            "How long to queue behind another Mark9 run on this machine before giving up.",
            TIMING,
            WATCH,
            NEUTRAL);
    public static final Option<Boolean> NO_LOCK =
            flag("no-lock", FORKING, "Do not queue behind other Mark9 runs.", WATCH, NEUTRAL);

    private Options() {}

    public static List<Option<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    public static List<Option<?>> of(Command command) {
        return ALL.stream()
                .filter(option -> option.commands().contains(command))
                .toList();
    }

    public static List<Option<?>> with(Trait trait) {
        return ALL.stream().filter(option -> option.is(trait)).toList();
    }

    /** The option with this name, in either spelling. */
    public static Option<?> named(String name) {
        return ALL.stream()
                .filter(option -> List.of(option.name(), option.flag(), option.camelName())
                        .contains(name))
                .findFirst()
                .orElseThrow(() -> new BadInput("There is no option '" + name + "'."
                        + Suggestions.hint(name, ALL.stream().map(Option::name).toList())));
    }

    /** A value of the option that has this name or flag, as it may be shown and stored. The name may be one that a later release has added. */
    public static String masked(String name, String text) {
        return ALL.stream()
                .filter(option ->
                        option.flag().equals(name) || option.camelName().equals(name))
                .findFirst()
                .map(option -> option.masked(text))
                .orElse(text);
    }

    /** Likewise for a command's operands and options. */
    public static List<String> masked(List<String> arguments) {
        return arguments.stream()
                .map(argument -> argument.split("=", 2))
                .map(parts -> parts.length == 1 ? parts[0] : parts[0] + "=" + masked(parts[0], parts[1]))
                .toList();
    }

    private static <T> Option<T> one(
            String name,
            String label,
            String fallback,
            Function<String, T> parser,
            Set<Command> commands,
            String description,
            Trait... traits) {
        return add(new Option<>(
                name, label, false, fallback, parser, withKin(name, commands, traits), description, Set.of(traits)));
    }

    private static <T> Option<T> many(
            String name,
            String label,
            Function<String, T> parser,
            Set<Command> commands,
            String description,
            Trait... traits) {
        return add(new Option<>(
                name, label, true, "", parser, withKin(name, commands, traits), description, Set.of(traits)));
    }

    /** check takes the options of run, and count takes those that are not about timing. */
    private static Set<Command> withKin(String name, Set<Command> commands, Trait... traits) {
        Set<Command> all = new HashSet<>(commands);
        if (commands.contains(RUN)) {
            all.addAll(
                    name.equals("tests")
                            ? Set.of(Command.COUNT)
                            : List.of(traits).contains(TIMING)
                                    ? Set.of(Command.CHECK)
                                    : Set.of(Command.CHECK, Command.COUNT));
        }
        if (List.of(traits).contains(Trait.GROW)) {
            all.add(Command.GROW);
        }
        if (List.of(traits).contains(WATCH)) {
            all.add(Command.WATCH);
        }
        return Set.copyOf(all);
    }

    private static Option<Boolean> flag(String name, Set<Command> commands, String description, Trait... traits) {
        return one(name, "", "false", Parsers::bool, commands, description, traits);
    }

    private static <T> Option<T> add(Option<T> option) {
        ALL.add(option);
        return option;
    }
}
