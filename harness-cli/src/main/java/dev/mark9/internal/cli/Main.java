package dev.mark9.internal.cli;

import dev.mark9.internal.checkout.commands.CheckoutCommands;
import dev.mark9.internal.checkout.project.SourceFiles;
import dev.mark9.internal.commands.app.Commands;
import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.jmh.JmhArguments;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.measure.launch.ForkCommand;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.output.report.Screen;
import dev.mark9.internal.output.store.AtomicFile;
import dev.mark9.internal.output.store.ThresholdsFile;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The entry point. */
public final class Main {
    /** Mark9 itself is at fault. */
    private static final int INTERNAL_ERROR = 70;

    private static final Path HERE = Path.of("").toAbsolutePath();

    private final PrintWriter out;
    private final Terminal terminal;

    Main(PrintWriter out, Terminal terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    public static void main(String[] args) {
        System.exit(ofProcess(Caller.CLI).execute(args));
    }

    static Main ofProcess(Caller caller) {
        PrintWriter out = new PrintWriter(new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8)));
        // An in-process benchmark's own output must not get among the results.
        System.setOut(System.err);
        return new Main(out, Terminal.ofProcess(caller));
    }

    int execute(String... args) {
        return execute(() -> parseAndRun(args));
    }

    private int parseAndRun(String... args) {
        Stream.of(args)
                .filter(argument -> argument.indexOf('\uFFFD') >= 0)
                .findFirst()
                .ifPresent(argument -> {
                    throw new BadInput("The argument " + argument
                            + " has characters that Java cannot read in this locale, whose encoding is "
                            + System.getProperty("sun.jnu.encoding")
                            + ". Set LC_ALL=C.UTF-8, or put it in an @file.");
                });
        // What follows the main class of exec is that class's own, at signs included.
        List<String> arguments = args.length > 0 && args[0].equals(CommandSpecs.EXEC)
                ? Exec.expand(List.of(args))
                : ArgumentFiles.expand(List.of(args));
        if (arguments.indexOf(CommandSpecs.JMH) == 0 && !arguments.contains("-h") && !arguments.contains("--help")) {
            return jmh(arguments.subList(1, arguments.size()));
        }
        CommandLine line = CommandSpecs.commandLine();
        return dispatch(line, line.parseArgs(arguments.toArray(String[]::new)));
    }

    /** Does some work, and turns what goes wrong in it into a message and an exit status. */
    int execute(IntSupplier work) {
        try {
            return work.getAsInt();
        } catch (ParameterException e) {
            terminal.say("mark9: " + e.getMessage());
            if (e instanceof CommandLine.UnmatchedArgumentException unmatched
                    && !unmatched.getSuggestions().isEmpty()) {
                terminal.say("Did you mean "
                        + String.join(
                                " or ",
                                unmatched.getSuggestions().stream().limit(3).toList()) + "?");
            }
            terminal.say("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return Outcome.BAD_INPUT;
        } catch (BadInput | InvalidPathException e) {
            terminal.status("");
            terminal.say("mark9: " + e.getMessage());
            return Outcome.BAD_INPUT;
        } catch (CancellationException e) {
            return Outcome.FAILED; // the JVM is shutting down, and the signal sets the status
        } catch (OutOfMemoryError e) {
            terminal.say("mark9: out of memory. Give Mark9's own JVM a larger -Xmx, or split the work with --shard.");
            return Outcome.BAD_INPUT;
        } catch (RuntimeException | Error e) {
            // Left to the JVM this would be status 1, which means a regression.
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            terminal.say("mark9: internal error; please report it.\n" + trace);
            return INTERNAL_ERROR;
        } finally {
            out.flush();
        }
    }

    private int jmh(List<String> arguments) {
        boolean hasJar = !arguments.isEmpty() && !arguments.get(0).startsWith("-");
        JmhArguments.Request request = JmhArguments.parse(arguments.subList(hasJar ? 1 : 0, arguments.size()));
        if (!request.listing().isEmpty()) {
            out.print(request.listing());
            return Outcome.DONE;
        } else if (!hasJar) {
            throw new BadInput("jmh takes the jar first: mark9 jmh benchmarks.jar [regex...] [JMH's flags].");
        }
        request.notices().forEach(terminal::say);
        Settings settings = JmhArguments.inherit(
                request.settings(),
                ManagementFactory.getRuntimeMXBean().getInputArguments(),
                ForkCommand.optionVariables(),
                terminal::say);
        Planner.Source source = source(List.of(Parsers.path(arguments.get(0))));
        return conclude(perform(
                settings,
                request.humanOutput(),
                commands -> request.namesOnly()
                        ? commands.listNames(source)
                        : request.command() == Command.LIST ? commands.list(source) : commands.run(source)));
    }

    private int dispatch(CommandLine line, ParseResult top) {
        ParseResult parsed = top.hasSubcommand() ? top.subcommand() : top;
        CommandSpec spec = parsed.commandSpec();
        if (top.isVersionHelpRequested()) {
            out.println("mark9 " + RunInfoFactory.version());
        } else if (parsed.isUsageHelpRequested() || top.isUsageHelpRequested()) {
            spec.commandLine()
                    .usage(out, terminal.screen().colour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF);
        } else if (!top.hasSubcommand()) {
            terminal.say(line.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing());
            return Outcome.BAD_INPUT;
        } else if (spec.name().equals(CommandSpecs.EXEC)) {
            return Exec.run(CommandSpecs.settings(Command.RUN, parsed), CommandSpecs.words(parsed));
        } else if (spec.name().equals(CommandSpecs.COMPLETION)) {
            out.print(picocli.AutoComplete.bash("mark9", line));
        } else {
            Command command = Parsers.choice(Command.class).apply(spec.name());
            return conclude(perform(command, CommandSpecs.settings(command, parsed), CommandSpecs.operands(parsed)));
        }
        return Outcome.DONE;
    }

    void say(String line) {
        terminal.say(Labels.visible(line));
    }

    private int conclude(Outcome outcome) {
        terminal.failing(outcome.reasons());
        if (out.checkError()) {
            throw new BadInput("Cannot write the results to standard output.");
        }
        return outcome.status();
    }

    private Outcome perform(Command command, Settings given, List<String> words) {
        Settings settings = command == Command.COMPARE ? ThresholdsFile.addTo(given, HERE) : given;
        List<Path> operands = command == Command.BISECT
                ? List.of()
                : words.stream().map(Path::of).toList();
        if (command == Command.COMPARE && !operands.isEmpty() && (operands.size() != 2 || settings.has(Options.BASE))) {
            throw new BadInput(
                    "compare takes OLD and NEW, or else --base REF and neither of those. With none of them it judges the uncommitted changes. See 'mark9 compare --help'.");
        }
        if (Set.of(Command.RUN, Command.LIST, Command.COUNT, Command.CHECK).contains(command) && operands.isEmpty()) {
            return perform(
                    settings, Optional.empty(), commands -> new CheckoutCommands(commands).perform(command, HERE));
        }
        return perform(settings, Optional.empty(), commands -> switch (command) {
            case RUN, LIST, CHECK, COUNT -> onTargets(command, commands, operands);
            case BISECT -> new CheckoutCommands(commands).bisect(HERE, words.get(0), words.get(1));
            case GROW -> new CheckoutCommands(commands).grow(HERE, "");
            case WATCH -> new CheckoutCommands(commands).watch(HERE, operands);
            case COMPARE ->
                operands.isEmpty()
                        ? new CheckoutCommands(commands).compare(HERE, "")
                        : onTargets(command, commands, operands);
            case REPORT -> commands.report(operands);
            case HISTORY -> commands.history(operands.get(0));
            case DOCTOR -> commands.doctor();
        });
    }

    private static Outcome onTargets(Command command, Commands commands, List<Path> operands) {
        Settings settings = commands.settings();
        try (Workspace workspace = new Workspace()) {
            SourceFiles files = new SourceFiles(settings, commands.console(), workspace);
            commands.typedAs(operands);
            return switch (command) {
                case COMPARE ->
                    commands.compare(
                            files.compile(operands.subList(0, 1), settings.all(Options.OLD_CP)),
                            files.compile(operands.subList(1, 2), settings.all(Options.NEW_CP)));
                case LIST -> commands.list(files.compile(operands, List.of()));
                case CHECK -> commands.check(files.compile(operands, List.of()));
                case COUNT -> commands.count(files.compile(operands, List.of()));
                default -> commands.run(files.compile(operands, List.of()));
            };
        }
    }

    /**
     * Runs a command, which shows what it has if the JVM is stopped meanwhile.
     *
     * @param file takes what would go to standard output
     */
    Outcome perform(Settings settings, Optional<Path> file, Function<Commands, Outcome> work) {
        file.ifPresent(AtomicFile::check);
        StringWriter kept = new StringWriter();
        Commands commands = new Commands(
                settings, terminal, file.isPresent() ? kept : out, file.isPresent() ? Screen.PLAIN : terminal.screen());
        Runnable save = () -> file.filter(path -> !kept.toString().isEmpty())
                .ifPresent(path -> AtomicFile.write(path, writer -> writer.write(kept.toString())));
        Shutdown.Hook hook = Shutdown.hook("mark9-interrupt", () -> {
            commands.interrupt();
            save.run();
        });
        try {
            return work.apply(commands);
        } catch (RuntimeException e) {
            Shutdown.check();
            throw e;
        } finally {
            hook.close();
            save.run();
        }
    }

    private static Planner.Source source(List<Path> targets) {
        return new Planner.Source(targets, List.of());
    }
}
