package dev.mark9.internal.cli;

import dev.mark9.internal.app.Commands;
import dev.mark9.internal.app.RunInfoFactory;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.jmh.JmhArguments;
import dev.mark9.internal.launch.ForkCommand;
import dev.mark9.internal.plan.Planner;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Command;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Parsers;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.store.ThresholdsFile;
import dev.mark9.internal.verdict.Outcome;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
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
        PrintWriter out = new PrintWriter(new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), Terminal.charset())));
        // An in-process benchmark's own output must not get among the results.
        System.setOut(System.err);
        System.exit(new Main(out, Terminal.ofProcess()).execute(args));
    }

    int execute(String... args) {
        try {
            Stream.of(args)
                    .filter(argument -> argument.indexOf('\uFFFD') >= 0)
                    .findFirst()
                    .ifPresent(argument -> {
                        throw new BadInput("The argument " + argument
                                + " has characters that Java cannot read in this locale, whose encoding is "
                                + System.getProperty("sun.jnu.encoding")
                                + ". Set LC_ALL=C.UTF-8, or put it in an @file.");
                    });
            List<String> arguments = ArgumentFiles.expand(List.of(args));
            if (arguments.indexOf(CommandSpecs.JMH) == 0
                    && !arguments.contains("-h")
                    && !arguments.contains("--help")) {
                JmhArguments.Request request = JmhArguments.parse(arguments.subList(1, arguments.size()));
                Settings settings = JmhArguments.inherit(
                        request.settings(),
                        ManagementFactory.getRuntimeMXBean().getInputArguments(),
                        ForkCommand.OPTION_VARIABLES.stream()
                                .map(name -> System.getenv().getOrDefault(name, ""))
                                .collect(Collectors.joining(" ")),
                        terminal::say);
                return conclude(
                        request.namesOnly()
                                ? commands(settings).listNames(source(List.of(request.target())))
                                : perform(
                                        request.command(),
                                        settings,
                                        List.of(request.target().toString())));
            }
            CommandLine line = CommandSpecs.commandLine();
            return dispatch(line, line.parseArgs(arguments.toArray(String[]::new)));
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

    private int dispatch(CommandLine line, ParseResult top) {
        ParseResult parsed = top.hasSubcommand() ? top.subcommand() : top;
        CommandSpec spec = parsed.commandSpec();
        if (top.isVersionHelpRequested()) {
            out.println("mark9 " + RunInfoFactory.version());
        } else if (parsed.isUsageHelpRequested() || top.isUsageHelpRequested()) {
            spec.commandLine().usage(out, terminal.colours() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF);
        } else if (!top.hasSubcommand()) {
            terminal.say(line.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing());
            return Outcome.BAD_INPUT;
        } else if (spec.name().equals(CommandSpecs.COMPLETION)) {
            out.print(picocli.AutoComplete.bash("mark9", line));
        } else {
            Command command = Parsers.choice(Command.class).apply(spec.name());
            return conclude(perform(command, CommandSpecs.settings(command, parsed), CommandSpecs.operands(parsed)));
        }
        return Outcome.DONE;
    }

    private int conclude(Outcome outcome) {
        outcome.reasons().forEach(reason -> terminal.say("mark9: " + Labels.visible(reason)));
        if (out.checkError()) {
            throw new BadInput("Cannot write the results to standard output.");
        }
        return outcome.status();
    }

    private Commands commands(Settings settings) {
        return new Commands(settings, terminal, out, terminal.colours());
    }

    private Outcome perform(Command command, Settings given, List<String> words) {
        Settings settings = command == Command.COMPARE ? ThresholdsFile.addTo(given, HERE) : given;
        List<Path> operands = command == Command.BISECT
                ? List.of()
                : words.stream().map(Path::of).toList();
        if (command == Command.COMPARE && operands.size() != (settings.has(Options.BASE) ? 0 : 2)) {
            throw new BadInput(
                    "compare takes OLD and NEW, or else --base REF and neither of those. See 'mark9 compare --help'.");
        }
        Commands commands = commands(settings);
        Thread hook = new Thread(commands::interrupt, "mark9-interrupt");
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return switch (command) {
                case RUN -> commands.run(source(operands));
                case LIST -> commands.list(source(operands));
                case BISECT -> commands.bisect(HERE, words.get(0), words.get(1));
                case COMPARE ->
                    operands.isEmpty()
                            ? commands.compareWithBase(HERE, "mvn")
                            : commands.compare(source(operands.subList(0, 1)), source(operands.subList(1, 2)));
                case REPORT -> commands.report(operands);
                case HISTORY -> commands.history(operands.get(0));
                case DOCTOR -> commands.doctor();
            };
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException e) {
                // The hook is running.
            }
        }
    }

    private static Planner.Source source(List<Path> targets) {
        return new Planner.Source(targets, List.of());
    }
}
