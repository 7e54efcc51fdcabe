package dev.mark9.internal.define.jmh;

import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.ProfileKind;
import dev.mark9.internal.common.settings.Secrets;
import dev.mark9.internal.common.settings.Settings;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Translates JMH's everyday command line to Mark9's. Options that begin with two hyphens are Mark9's own already. */
public final class JmhArguments {
    private static final Map<String, String> OVERRIDES = Map.of(
            "-wi",
            "Warmup.iterations",
            "-i",
            "Measurement.iterations",
            "-w",
            "Warmup.time",
            "-r",
            "Measurement.time",
            "-wbs",
            "Warmup.batchSize",
            "-bs",
            "Measurement.batchSize",
            "-opi",
            "OperationsPerInvocation.value");
    private static final Map<String, String> FORMATS = new TreeMap<>(
            Map.of("json", "jmh-json", "csv", "jmh-csv", "scsv", "jmh-scsv", "latex", "jmh-latex", "text", "text"));

    /** All of JMH's flags. */
    private static final Pattern FLAGS = Pattern.compile(
            "-(bm|bs|e|f|foe|gc|i|jvm(Args(Append|Prepend)?)?|l|lp|lprof|lrf|o|opi|p|prof|r|rf|rff|si|t|tg|to|tu|v|w|wbs|wf|wi|wm|wmb)");

    /** A flag of one letter may be joined to its value, as in -f1 and -psize=5. */
    private static final Pattern JOINED = Pattern.compile("(?s)(-[firtw](?=\\d|max$)|-p(?=[^=]+=)|-e)(.+)");

    /** An argument, in which double quotes keep spaces. */
    private static final Pattern QUOTED = Pattern.compile("(?:[^\\s\"]|\"[^\"]*\"?)+");

    /** The launcher's own arguments, which are not meant for forks. */
    private static final Set<String> LAUNCHER = Set.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final Deque<String> rest;
    private final Map<String, List<String>> jvmArgs = new LinkedHashMap<>();
    private Settings settings = Settings.DEFAULTS;
    private String resultFormat = "";
    private String resultFile = "";
    private boolean list;
    private boolean names;
    private Optional<Path> humanOutput = Optional.empty();
    private String listing = "";
    private final List<String> notices = new ArrayList<>();

    /**
     * What a command line asks for.
     *
     * @param namesOnly whether a listing is of benchmarks, and not of cases
     * @param humanOutput the file for what would go to the terminal
     * @param listing a list of profilers or formats to print in place of anything else; empty if none was asked for
     */
    public record Request(
            Command command,
            Settings settings,
            boolean namesOnly,
            Optional<Path> humanOutput,
            String listing,
            List<String> notices) {}

    private JmhArguments(List<String> arguments) {
        rest = new ArrayDeque<>(arguments);
    }

    /** Reads what follows the jar. */
    public static Request parse(List<String> arguments) {
        JmhArguments reading = new JmhArguments(arguments);
        while (!reading.rest.isEmpty()) {
            reading.next();
        }
        reading.chooseResultFile();
        // JMH splits the value of such a flag only if the flag is given once.
        reading.jvmArgs.forEach((attribute, values) -> (values.size() > 1 ? values : words(values.get(0)))
                .forEach(argument -> reading.override(attribute, argument)));
        return new Request(
                reading.list ? Command.LIST : Command.RUN,
                reading.settings,
                reading.names,
                reading.humanOutput,
                reading.listing,
                reading.notices);
    }

    private static List<String> words(String text) {
        return text.isBlank()
                ? List.of("")
                : QUOTED.matcher(text)
                        .results()
                        .map(word -> word.group().replace("\"", ""))
                        .toList();
    }

    /**
     * JMH hands its own JVM's arguments to the forks of a benchmark that declares none. This does so with the properties.
     *
     * @param parent this JVM's arguments
     * @param fromEnvironment the text of the variables that some of those may have come from, which forks never get
     */
    public static Settings inherit(
            Settings settings, List<String> parent, String fromEnvironment, Consumer<String> notices) {
        Map<Boolean, List<String>> byKind = parent.stream()
                .filter(argument -> !LAUNCHER.contains(argument)
                        && !(" " + fromEnvironment.replaceAll("[\"']", "") + " ")
                                .matches("(?s).*\\s" + Pattern.quote(argument) + "\\s.*")
                        && !settings.isInProcess())
                .collect(Collectors.partitioningBy(argument -> argument.startsWith("-D")));
        byKind.forEach((property, arguments) -> {
            if (!arguments.isEmpty()) {
                notices.accept(
                        property
                                ? "As under JMH, forks inherit " + Shell.line(Secrets.inArguments(arguments))
                                        + " unless their benchmark declares jvmArgs."
                                : "Forks do not inherit " + Shell.line(Secrets.inArguments(arguments))
                                        + "; give them arguments with -jvmArgs.");
            }
        });
        return settings.asJmh(byKind.getOrDefault(true, List.of()));
    }

    private void next() {
        String argument = rest.remove();
        if (!argument.startsWith("-")) {
            set(Options.INCLUDE, argument);
            return;
        }
        String[] parts = argument.split("=", 2);
        Matcher joined = JOINED.matcher(argument);
        if (!FLAGS.matcher(parts[0]).matches() && joined.matches()) {
            parts = new String[] {joined.group(1), joined.group(2)};
        }
        if (parts.length == 2) {
            rest.addFirst(parts[1]);
        }
        // JMH takes its flags with two hyphens as well.
        String flag = FLAGS.matcher(parts[0].substring(1)).matches() ? parts[0].substring(1) : parts[0];
        if (flag.startsWith("--")) {
            Option<?> option = Options.named(flag);
            if (!option.commands().contains(Command.RUN)) {
                throw new BadInput(flag + " is not an option of jmh or run.");
            }
            set(option, option.isFlag() && parts.length == 1 ? "true" : value(flag));
        } else {
            translate(flag);
        }
    }

    private void translate(String flag) {
        switch (flag) {
            case "-l", "-lp" -> {
                list = true;
                names = flag.equals("-l");
            }
            case "-wi", "-i", "-wbs", "-bs", "-opi" ->
                override(Objects.requireNonNull(OVERRIDES.get(flag)), value(flag));
            case "-w", "-r" -> override(Objects.requireNonNull(OVERRIDES.get(flag)), seconds(value(flag)));
            case "-to" -> set(Options.TIMEOUT, seconds(value(flag)));
            case "-f" -> {
                String forks = optional("\\d+", "1");
                if (forks.equals("0")) {
                    set(Options.FORKS, forks);
                }
                override("Fork.value", forks);
            }
            case "-t" -> set(Options.THREADS, value(flag));
            case "-tg" -> split(value(flag), ",").forEach(count -> override("GroupThreads.value", count));
            case "-tu" -> set(Options.UNIT, value(flag));
            case "-bm" -> split(value(flag), ",").forEach(this::mode);
            case "-p" -> set(Options.PARAM, value(flag));
            case "-e" -> split(value(flag), ",").forEach(regex -> set(Options.EXCLUDE, regex));
            case "-jvm" -> set(Options.JVM, value(flag));
            case "-jvmArgs", "-jvmArgsAppend", "-jvmArgsPrepend" ->
                jvmArgs.computeIfAbsent("Fork." + flag.substring(1), key -> new ArrayList<>())
                        .add(value(flag));
            case "-foe" -> set(Options.FAIL_FAST, Boolean.toString(isOn()));
            case "-prof" ->
                Optional.of(profiler(value(flag)))
                        .filter(name -> !name.equals("gc"))
                        .ifPresent(
                                name -> set(Options.PROFILE, name)); // allocation and collections are always reported
            case "-lprof" ->
                listing += Stream.of(ProfileKind.values())
                        .map(kind -> String.format(Locale.ROOT, "%12s: %s\n", Parsers.spell(kind), kind.description))
                        .collect(Collectors.joining("", "Supported profilers:\n", ""));
            case "-lrf" -> listing += "Available formats: " + String.join(", ", FORMATS.keySet()) + "\n";
            case "-rf" -> resultFormat = value(flag).toLowerCase(Locale.ROOT);
            case "-rff" -> resultFile = value(flag);
            case "-v" ->
                set(
                        Options.VERBOSE,
                        Boolean.toString(
                                choice(flag, "SILENT", "NORMAL", "EXTRA").equals("EXTRA")));
            case "-wf" -> set(Options.WARMUP_FORKS, optional("\\d+", "1"));
            case "-wm" ->
                set(
                        Options.WARMUP_BULK,
                        Boolean.toString(
                                choice(flag, "INDI", "BULK", "BULK_INDI").startsWith("BULK")));
            case "-wmb" -> split(value(flag), ",").forEach(regex -> set(Options.WARMUP_WITH, regex));
            case "-o" -> humanOutput = Optional.of(Path.of(value(flag)));
            case "-gc" -> set(Options.FORCE_GC, Boolean.toString(isOn()));
            case "-si" -> {
                if (!isOn()) {
                    notices.add("-si false has no effect: Mark9 measures threads only while all of them are calling.");
                }
            }
            default ->
                throw new BadInput("JMH's " + flag + " is not supported. 'mark9 jmh --help' lists the flags that are.");
        }
    }

    private void mode(String name) {
        if (JmhMode.named(name).isEmpty()) {
            throw new BadInput("Bad value '" + name + "' for -bm: choose from thrpt, avgt, sample, ss and all.");
        }
        JmhMode.named(name).forEach(mode -> set(Options.MODE, Parsers.spell(mode)));
    }

    /** JMH knows a profiler by its class too. */
    private static String profiler(String text) {
        String[] parts = text.split(":", 2);
        Matcher type = Pattern.compile("org\\.openjdk\\.jmh\\.profile\\.(?:Linux)?(\\w+)Profiler")
                .matcher(parts[0]);
        String name = type.matches()
                ? Map.of("JavaFlightRecorder", "jfr", "Compiler", "comp", "Classloader", "cl")
                        .getOrDefault(type.group(1), type.group(1).toLowerCase(Locale.ROOT))
                : parts[0];
        if (Stream.of(ProfileKind.values()).map(Parsers::spell).noneMatch(name::equals)) {
            throw new BadInput("JMH's profiler " + parts[0] + " is not supported. -lprof lists those that are.");
        }
        return name + (parts.length == 1 || parts[1].isEmpty() ? "" : ":" + parts[1]);
    }

    private void chooseResultFile() {
        if (resultFormat.isEmpty() && resultFile.isEmpty()) {
            return;
        }
        String chosen = resultFormat.isEmpty() ? "csv" : resultFormat;
        String format = FORMATS.get(chosen);
        if (format == null) {
            throw new BadInput("JMH's result format " + chosen + " is not supported. -lrf lists those that are.");
        }
        if (settings.has(Options.FORMAT) || (settings.has(Options.OUTPUT) && !resultFile.isEmpty())) {
            throw new BadInput(
                    "-rf and -rff choose the report and its file, as --format and --output do. Give one pair or the other.");
        }
        set(Options.FORMAT, format);
        settings = settings.withDefault(Options.OUTPUT, resultFile.isEmpty() ? "jmh-result." + chosen : resultFile);
    }

    private String choice(String flag, String... names) {
        String given = value(flag);
        return Stream.of(names)
                .filter(given::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new BadInput(
                        "Bad value '" + given + "' for " + flag + ": choose from " + String.join(", ", names) + "."));
    }

    private String value(String flag) {
        if (rest.isEmpty()) {
            throw new BadInput(flag + " needs a value.");
        }
        return rest.remove();
    }

    /** Gradle's JMH plugin writes a switch as 0 or 1. */
    private boolean isOn() {
        if (!rest.isEmpty() && rest.element().matches("(?i)yes|no|on|off")) {
            throw new BadInput("Bad value '" + rest.element() + "' for one of JMH's switches: give true or false.");
        }
        return optional("(?i)true|false|0|1", "true").matches("(?i)true|1");
    }

    private String optional(String shape, String fallback) {
        return !rest.isEmpty() && rest.element().matches(shape) ? rest.remove() : fallback;
    }

    /** To JMH a bare number is seconds. */
    private static String seconds(String time) {
        return time.strip().matches("\\d+") ? time + "s" : time;
    }

    private static List<String> split(String text, String separator) {
        return List.of(text.split(separator, -1));
    }

    private void override(String attribute, String value) {
        set(Options.JMH_OVERRIDE, attribute + "=" + value);
    }

    private void set(Option<?> option, String text) {
        settings = settings.with(option, text);
    }
}
