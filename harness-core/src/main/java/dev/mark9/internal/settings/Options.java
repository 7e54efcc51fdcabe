package dev.mark9.internal.settings;

import static dev.mark9.internal.settings.Command.COMPARE;
import static dev.mark9.internal.settings.Command.DOCTOR;
import static dev.mark9.internal.settings.Command.LIST;
import static dev.mark9.internal.settings.Command.REPORT;
import static dev.mark9.internal.settings.Command.RUN;

import dev.mark9.Mode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Every option. The command line and the Maven plugin are both built from this table. */
public final class Options {
    private static final List<Option<?>> ALL = new ArrayList<>();
    private static final Set<Command> SELECTING = Set.of(RUN, LIST, COMPARE);
    private static final Set<Command> MEASURING = Set.of(RUN, COMPARE);
    private static final Set<Command> FORKING = Set.of(RUN, COMPARE, DOCTOR);
    private static final Set<Command> REPORTING = Set.of(RUN, COMPARE, REPORT, Command.HISTORY);
    private static final Set<Command> COMPARING = Set.of(COMPARE);

    public static final Option<String> CP = many(
            "cp",
            "PATH",
            text -> text,
            SELECTING,
            "More class path: jars, folders and dir/* wildcards. In compare, for both sides.");
    public static final Option<Pattern> INCLUDE = many(
            "include", "REGEX", Parsers::regex, SELECTING, "Only benchmarks whose pkg.Class.method contains a match.");
    public static final Option<Pattern> EXCLUDE = many(
            "exclude", "REGEX", Parsers::regex, SELECTING, "No benchmark whose pkg.Class.method contains a match.");
    public static final Option<Map.Entry<String, List<String>>> PARAM = many(
            "param",
            "NAME=V1,V2",
            Parsers::param,
            SELECTING,
            "Replace a parameter's values. Write \\, for a comma inside a value.");

    public static final Option<List<Mode>> MODE = many(
            "mode",
            "NAME",
            Parsers.choices(Mode.class),
            SELECTING,
            "time, throughput, latency, fixed-work or cold-start, in place of the benchmarks' own.");
    public static final Option<List<Integer>> THREADS = many(
            "threads",
            "N,N",
            Parsers::threads,
            SELECTING,
            "Thread counts, with a case for each, in place of the benchmarks' own. 'cores' is one for each core.");
    public static final Option<Integer> CALLS = one(
            "calls",
            "N",
            "",
            Parsers.integer(1, Integer.MAX_VALUE),
            MEASURING,
            "The calls in a batch, for fixed-work and cold-start.");
    public static final Option<Unit> UNIT = one(
            "unit",
            "NAME",
            "",
            Unit::parse,
            MEASURING,
            "Show times in, and throughput per, ns, us, ms, s, min, h or day.");
    public static final Option<Shard> SHARD = one(
            "shard",
            "I/N",
            "1/1",
            Shard::parse,
            SELECTING,
            "Only the I-th of N parts of the cases. report merges the parts' results.");

    public static final Option<Boolean> JMH_ITERATIONS = flag(
            "jmh-iterations",
            MEASURING,
            "Give JMH benchmarks the forks, iterations and times that they ask for, instead of measuring adaptively.");
    public static final Option<Map.Entry<String, String>> JMH_OVERRIDE = many(
            "jmh-override",
            "NAME=VALUE",
            Parsers::jmhOverride,
            SELECTING,
            "Replace an attribute of JMH's annotations, as in Warmup.iterations=3.");

    public static final Option<Preset> PRESET = one(
            "preset",
            "NAME",
            "default",
            Parsers.choice(Preset.class),
            MEASURING,
            "smoke (call each case once), quick, default or thorough.");
    public static final Option<MethodKind> METHOD = one(
            "method",
            "NAME",
            "adaptive",
            Parsers.choice(MethodKind.class),
            Set.of(RUN),
            "adaptive, mark8 (Sestoft's procedure) or minimum (Chen, Revels and Edelman's).");
    public static final Option<Integer> FORKS = one(
            "forks",
            "N",
            "",
            Parsers.integer(0, 1000),
            MEASURING,
            "Exactly this many JVMs for each case, instead of as many as the precision needs. 0 runs in-process, for debugging.");
    public static final Option<Duration> WARMUP = one(
            "warmup",
            "TIME",
            "0s",
            Parsers::duration,
            MEASURING,
            "Warm each fork up for at least this long, such as 500ms or 10s.");
    public static final Option<Duration> MAX_TIME = one(
            "max-time",
            "TIME",
            "",
            Parsers::positiveDuration,
            MEASURING,
            "The time for each case. What one does not need goes to the others. By default 5s, or 20s for the two sides in compare.");
    public static final Option<Duration> TIME_LIMIT = one(
            "time-limit",
            "TIME",
            "",
            Parsers::positiveDuration,
            MEASURING,
            "The time for the whole command, such as 10min. The cases share it, and no fork starts that would overrun it.");
    public static final Option<Integer> JOBS = one(
            "jobs",
            "N",
            "1",
            Parsers.integer(1, 1024),
            MEASURING,
            "Measure this many cases at once, each on physical cores of its own. They still share memory and the last cache. Linux only.");
    public static final Option<Double> PRECISION = one(
            "precision",
            "PERCENT",
            "",
            Parsers.percent(0.0001, 100),
            MEASURING,
            "Stop adding forks when the interval is within this of the figure. By default 2%.");
    public static final Option<Double> CONFIDENCE = one(
            "confidence",
            "PERCENT",
            "95%",
            Parsers.percent(50, 99.999),
            MEASURING,
            "The confidence of intervals and verdicts.");
    public static final Option<Duration> TIMEOUT = one(
            "timeout",
            "TIME",
            "10min",
            Parsers::positiveDuration,
            MEASURING,
            "Fail a case when one call or fixture takes longer.");
    public static final Option<Duration> LEAD_IN = one(
            "lead-in",
            "TIME",
            "500us",
            Parsers::duration,
            MEASURING,
            "Untimed calls that refill the caches before each turn of a paired fork. It grows when a benchmark needs more.");
    public static final Option<Boolean> ONE_AT_A_TIME = flag(
            "one-at-a-time",
            MEASURING,
            "Run compared forks one after another instead of side by side. Mark9 does so by itself when it sees them share a file or a port.");
    public static final Option<Long> SEED = one(
            "seed",
            "N",
            "",
            Parsers::seed,
            MEASURING,
            "The seed that shuffles forks and turns. By default a new one, which the result records.");

    public static final Option<Path> JVM = many(
            "jvm",
            "PATH",
            Parsers::path,
            FORKING,
            "A java executable or a JDK's folder, for the forks. In run, repeat it to compare JVMs.");
    public static final Option<String> JVM_ARG =
            many("jvm-arg", "ARG", Parsers::jvmArgument, FORKING, "An argument for the forks' JVM, such as -Xmx1g.");
    public static final Option<Boolean> NO_COMPILER_BLACKHOLES = flag(
            "no-compiler-blackholes", FORKING, "Consume values in plain Java even if the JVM can do it at no cost.");

    public static final Option<Path> DIRECTORY =
            one("directory", "DIR", "", Parsers::path, MEASURING, "The forks' working directory.");

    public static final Option<String> OLD_CP =
            many("old-cp", "PATH", text -> text, COMPARING, "More class path for the old side.");
    public static final Option<String> NEW_CP =
            many("new-cp", "PATH", text -> text, COMPARING, "More class path for the new side.");
    public static final Option<Path> OLD_JVM =
            one("old-jvm", "PATH", "", Parsers::path, COMPARING, "The old side's JVM.");
    public static final Option<Path> NEW_JVM =
            one("new-jvm", "PATH", "", Parsers::path, COMPARING, "The new side's JVM.");
    public static final Option<String> OLD_JVM_ARG =
            many("old-jvm-arg", "ARG", Parsers::jvmArgument, COMPARING, "A JVM argument for the old side.");
    public static final Option<String> NEW_JVM_ARG =
            many("new-jvm-arg", "ARG", Parsers::jvmArgument, COMPARING, "A JVM argument for the new side.");
    public static final Option<Double> THRESHOLD = one(
            "threshold",
            "PERCENT",
            "2%",
            Parsers.percent(0, 10_000),
            Set.of(RUN, COMPARE, Command.HISTORY),
            "The least difference in time that counts as slower or faster.");
    public static final Option<Double> ALLOC_THRESHOLD = one(
            "alloc-threshold",
            "PERCENT",
            "",
            Parsers.percent(0, 10_000),
            COMPARING,
            "Count a rise of more than this in bytes per operation as a regression.");
    public static final Option<Boolean> FAIL_ON_INCONCLUSIVE =
            flag("fail-on-inconclusive", COMPARING, "Count an inconclusive verdict as a regression.");
    public static final Option<List<WarningId>> FAIL_ON = many(
            "fail-on",
            "ID",
            Parsers.choices(WarningId.class),
            MEASURING,
            "Fail a benchmark that raises this warning, such as eliminated.");

    public static final Option<Boolean> FAIL_FAST =
            flag("fail-fast", MEASURING, "Stop at the first benchmark that fails.");
    public static final Option<Boolean> GATE =
            flag("gate", Set.of(Command.HISTORY), "Exit with 1 if the newest run is slower than the runs before it.");

    public static final Option<List<ProfileKind>> PROFILE = many(
            "profile",
            "NAME",
            Parsers.choices(ProfileKind.class),
            MEASURING,
            "jfr, inlining or asm: explain each case's steady state, in an extra fork.");
    public static final Option<Path> PROFILE_DIR =
            one("profile-dir", "DIR", "mark9-profiles", Parsers::path, MEASURING, "Where profiles' files are kept.");

    public static final Option<Path> JSON = one("json", "FILE", "", Parsers::path, MEASURING, "Write the result file.");
    public static final Option<Boolean> RESUME =
            flag("resume", MEASURING, "Continue the interrupted run that was writing the --json file.");
    public static final Option<String> LABEL =
            one("label", "TEXT", "", text -> text, MEASURING, "A name for this run, which history shows.");
    public static final Option<String> COMMIT = one(
            "commit",
            "TEXT",
            "",
            text -> text,
            MEASURING,
            "The commit to record. By default the one that git has checked out.");
    public static final Option<Format> FORMAT = one(
            "format",
            "NAME",
            "text",
            Parsers.choice(Format.class),
            REPORTING,
            "text, markdown, csv, gnuplot, html, json, jmh-json or jmh-csv.");
    public static final Option<Path> OUTPUT = one(
            "output", "FILE", "", Parsers::path, REPORTING, "Write the report to a file instead of standard output.");
    public static final Option<Boolean> VERBOSE =
            flag("verbose", Set.of(RUN, COMPARE, REPORT), "Show each fork's statistics and discards.");
    public static final Option<Boolean> KEEP_SAMPLES =
            flag("keep-samples", MEASURING, "Put every sample in the result file.");
    public static final Option<Boolean> SHOW_COMMAND =
            flag("show-command", MEASURING, "Print each case's fork command line.");
    public static final Option<Duration> LOCK_WAIT = one(
            "lock-wait",
            "TIME",
            "30min",
            Parsers::duration,
            FORKING,
            "How long to queue behind another Mark9 run on this machine before giving up.");
    public static final Option<Boolean> NO_LOCK = flag("no-lock", FORKING, "Do not queue behind other Mark9 runs.");

    private Options() {}

    public static List<Option<?>> all() {
        return Collections.unmodifiableList(ALL);
    }

    public static List<Option<?>> of(Command command) {
        return ALL.stream()
                .filter(option -> option.commands().contains(command))
                .toList();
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

    private static <T> Option<T> one(
            String name,
            String label,
            String fallback,
            Function<String, T> parser,
            Set<Command> commands,
            String description) {
        return add(new Option<>(name, label, false, fallback, parser, commands, description));
    }

    private static <T> Option<T> many(
            String name, String label, Function<String, T> parser, Set<Command> commands, String description) {
        return add(new Option<>(name, label, true, "", parser, commands, description));
    }

    private static Option<Boolean> flag(String name, Set<Command> commands, String description) {
        return one(name, "", "false", Parsers::bool, commands, description);
    }

    private static <T> Option<T> add(Option<T> option) {
        ALL.add(option);
        return option;
    }
}
