package dev.mark9.internal.cli;

import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParseResult;

/** The commands and their help, with options from core's table. */
final class CommandSpecs {
    static final String COMPLETION = "completion";
    static final String JMH = "jmh";
    static final String EXEC = "exec";

    /** The options that most people need, which help shows first. */
    private static final Set<String> USUAL = Stream.of(
                    Options.BASE,
                    Options.TESTS,
                    Options.INCLUDE,
                    Options.EXCLUDE,
                    Options.PARAM,
                    Options.THRESHOLD,
                    Options.WORK_ONLY,
                    Options.PRESET,
                    Options.JSON,
                    Options.HTML)
            .map(Option::flag)
            .collect(Collectors.toSet());

    private CommandSpecs() {}

    static CommandLine commandLine() {
        CommandSpec root = spec(
                        "Measures JVM microbenchmarks, says when a figure cannot be trusted, and compares versions.",
                        "mark9 compare --base main",
                        "mark9 run benchmarks.jar",
                        "mark9 compare old.jar new.jar",
                        "mark9 run --help")
                .name("mark9")
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
        root.usageMessage()
                .exitCodeListHeading("%nExit status:%n")
                .exitCodeList(new TreeMap<>(Map.of(
                        "0",
                        "done",
                        "1",
                        "a comparison found a regression",
                        "2",
                        "bad usage or bad input",
                        "3",
                        "a benchmark failed")));
        add(
                root,
                Command.RUN,
                spec(
                                "Measure benchmarks, each case in fresh JVMs.",
                                "mark9 run Dedup.java",
                                "mark9 run --include Search",
                                "mark9 run benchmarks.jar",
                                "mark9 run target/classes --cp 'lib/*' --include Search -p size=10,1000",
                                "mark9 run benchmarks.jar --preset quick --jvm-arg -Xmx1g --json result.json",
                                "mark9 run benchmarks.jar @options.txt")
                        .addPositional(targets()));
        add(
                root,
                Command.CHECK,
                spec(
                                "Find benchmarks that measure the wrong thing, by comparing each suspect with a corrected copy.",
                                "mark9 check benchmarks.jar",
                                "mark9 check benchmarks.jar --fail-on unused-result,constant-input")
                        .addPositional(targets()));
        add(
                root,
                Command.COUNT,
                spec(
                                "Count the bytecodes, objects, locks and exceptions of one operation. Noise cannot change those.",
                                "mark9 count benchmarks.jar",
                                "mark9 count benchmarks.jar --include Search --verbose --html work.html")
                        .addPositional(targets()));
        add(
                root,
                Command.GROW,
                spec(
                        "Grow the inputs of this checkout's unit tests, and list the places whose work grows faster than they do.",
                        "mark9 grow",
                        "mark9 grow --grow 5min --include Parser"));
        add(
                root,
                Command.LIST,
                spec("List the cases that run would measure.", "mark9 list benchmarks.jar --include Search")
                        .addPositional(targets()));
        add(
                root,
                Command.COMPARE,
                spec(
                                "Say whether NEW is slower than OLD, or this checkout than a git ref or its last commit, and why; exit with 1 if it is.",
                                "mark9 compare --base main",
                                "mark9 compare --base main --tests",
                                "mark9 compare old.jar new.jar --threshold 5%",
                                "mark9 compare bench.jar bench.jar --old-cp lib-1.jar --new-cp lib-2.jar",
                                "mark9 compare bench.jar bench.jar --new-jvm-arg -XX:+UseZGC",
                                "mark9 compare old.json new.json --format markdown")
                        .addPositional(operand(
                                "OLD",
                                "0",
                                "0..1",
                                "The baseline: a Java file, a jar, a folder of classes or a result file."))
                        .addPositional(operand("NEW", "1", "0..1", "The candidate, likewise.")));
        add(
                root,
                Command.WATCH,
                spec(
                                "Measure this checkout after each save, against where you began and against your last edit.",
                                "mark9 watch --include Parser.small",
                                "mark9 watch --work-only",
                                "mark9 watch Dedup.java")
                        .addPositional(
                                operand("FILE", "0..*", "0..*", "A Java file to watch, in place of the checkout.")));
        add(
                root,
                Command.BISECT,
                spec(
                                "Find the commit that made a case slower, with the benchmarks of this checkout.",
                                "mark9 bisect v1.2 main --include Parser",
                                "mark9 bisect v1.2 main --include Parser --resume")
                        .addPositional(operand("GOOD", "0", "1", "A git ref at which it was fast."))
                        .addPositional(operand("BAD", "1", "1", "A later one at which it is slow.")));
        add(
                root,
                Command.REPORT,
                spec(
                                "Show stored results, Mark9's or JMH's, and merge shards.",
                                "mark9 report result.json --verbose",
                                "mark9 report result.json --format html --output result.html",
                                "mark9 report shard-*.json --format json --output all.json",
                                "mark9 report shard-*.json --gate --format markdown")
                        .addPositional(operand("FILE", "0..*", "1..*", "A result file.")));
        add(
                root,
                Command.DOCTOR,
                spec("Check the timer, the environment and how quiet this machine is.", "mark9 doctor"));
        add(
                root,
                Command.HISTORY,
                spec(
                                "Find what changed over a folder of result files.",
                                "mark9 history results --gate",
                                "mark9 history results --format html --output history.html")
                        .addPositional(operand("DIR", "0", "1", "A folder of result files, Mark9's or JMH's.")));
        CommandSpec jmh = spec(
                        "Run a jar with JMH's command line: regexes, -l -lp -e -p -bm -tu -t -tg -f -wf -wi -i -w -r -wbs -bs -opi -to -jvm"
                                + " -jvmArgs -jvmArgsAppend -jvmArgsPrepend -foe -gc -wm -wmb -si -prof -lprof -rf -rff -lrf -o -v. The options of run may be added.",
                        "mark9 jmh benchmarks.jar Search -bm avgt -tu ns -rf json",
                        "mark9 jmh benchmarks.jar -f 3 -wi 3 -i 5 -w 1 -r 1 --jmh-iterations")
                .addPositional(operand("JAR", "0", "1", "A jar or a folder of classes."));
        jmh.parser().unmatchedArgumentsAllowed(true);
        root.addSubcommand(JMH, jmh);
        CommandSpec exec = spec(
                        "Run a main class that uses JMH's Runner, with Mark9 measuring. Mark9's options win over those that it sets.",
                        "mark9 exec --cp 'target/classes:lib/*' org.example.Benchmarks",
                        "mark9 exec --profile async --cp benchmarks.jar org.example.Benchmarks its-own-argument")
                .addPositional(PositionalParamSpec.builder()
                        .paramLabel("MAIN [ARG...]")
                        .hideParamSyntax(true)
                        .index("0..*")
                        .arity("1..*")
                        .required(true)
                        .type(List.class)
                        .auxiliaryTypes(String.class)
                        .description("The class's full name, and its own arguments.")
                        .build());
        Options.of(Command.RUN).stream()
                .filter(option -> !option.is(Trait.CHECKOUT))
                .forEach(option -> exec.addOption(option(option)));
        root.addSubcommand(EXEC, exec);
        exec.parser().stopAtPositional(true);
        root.addSubcommand(
                COMPLETION, spec("Print a completion script for bash and zsh.", "source <(mark9 completion)"));
        // ArgumentFiles has expanded those beforehand.
        return new CommandLine(root)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28);
    }

    static Settings settings(Command command, ParseResult parsed) {
        Settings settings = Settings.DEFAULTS;
        for (Option<?> option : Options.of(command)) {
            OptionSpec matched = parsed.matchedOption(option.flag());
            if (matched != null) {
                for (String text : option.isFlag()
                        ? List.of(String.valueOf(matched.<Object>getValue()))
                        : matched.originalStringValues()) {
                    settings = settings.with(option, text);
                }
            }
        }
        return settings;
    }

    static List<String> words(ParseResult parsed) {
        return parsed.matchedPositionalsSet().stream()
                .flatMap(operand -> operand.originalStringValues().stream())
                .toList();
    }

    static List<String> operands(ParseResult parsed) {
        List<String> texts = words(parsed);
        if (texts.contains("")) {
            throw new BadInput("An empty argument stands where a name should be.");
        }
        return texts;
    }

    private static CommandSpec spec(String description, String... examples) {
        CommandSpec spec = CommandSpec.create()
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help.")
                        .build());
        spec.usageMessage()
                .description(description)
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .footerHeading("%nExamples:%n")
                .footer(Arrays.stream(examples)
                        .map(example -> "  " + literal(example))
                        .toArray(String[]::new));
        return spec;
    }

    private static void add(CommandSpec root, Command command, CommandSpec spec) {
        Options.of(command).forEach(option -> spec.addOption(option(option)));
        spec.usageMessage().sectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, help -> {
            Map<Boolean, List<OptionSpec>> options = spec.options().stream()
                    .collect(Collectors.partitioningBy(option -> USUAL.contains(option.longestName())));
            List<OptionSpec> usual = options.getOrDefault(true, List.of());
            return (usual.isEmpty()
                            ? ""
                            : help.optionListExcludingGroups(usual) + help.createHeading("%nMore options:%n"))
                    + help.optionListExcludingGroups(options.getOrDefault(false, List.of()));
        });
        root.addSubcommand(Parsers.spell(command), spec);
    }

    private static OptionSpec option(Option<?> option) {
        boolean showDefault = !option.isFlag() && !option.fallback().isEmpty();
        OptionSpec.Builder builder = (option.equals(Options.PARAM)
                        ? OptionSpec.builder("-p", option.flag())
                        : OptionSpec.builder(option.flag()))
                .description(
                        literal(option.description() + (showDefault ? " Default: " + option.fallback() + "." : "")));
        if (option.isFlag()) {
            return builder.type(boolean.class).build();
        }
        // The type File makes the shell complete file names; the text itself is what is used.
        Class<?> type = option.label().matches("FILE|PATH|DIR") ? File.class : String.class;
        builder.paramLabel(option.label()).arity("1");
        return (option.repeatable() ? builder.type(List.class).auxiliaryTypes(type) : builder.type(type)).build();
    }

    private static PositionalParamSpec targets() {
        return operand(
                "TARGET",
                "0..*",
                "0..*",
                "A Java file, a jar or a folder of classes. With none, the checkout around this folder is built.");
    }

    private static PositionalParamSpec operand(String label, String index, String arity, String description) {
        PositionalParamSpec.Builder builder = PositionalParamSpec.builder()
                .paramLabel(label)
                .index(index)
                .arity(arity)
                .required(!arity.startsWith("0"))
                .description(description);
        return (arity.endsWith("1")
                        ? builder.type(File.class)
                        : builder.type(List.class).auxiliaryTypes(File.class))
                .build();
    }

    private static String literal(String help) {
        return help.replace("%", "%%");
    }
}
