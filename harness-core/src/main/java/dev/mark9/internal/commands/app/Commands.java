package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Secrets;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.measure.impact.DataChange;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.report.Screen;
import dev.mark9.internal.output.store.AtomicFile;
import dev.mark9.internal.output.store.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one command. Results go to {@code out} and everything else to the console. Bad input is a {@link BadInput}. */
public final class Commands {
    private final Settings settings;
    private final Console terminal;
    private final Interruptible console;
    private final Outputs outputs;
    private final StoredResultCommands stored;
    private final Pipeline pipeline;
    private boolean published;
    private List<Path> typed = List.of();
    private volatile @Nullable Commands successor;

    /**
     * Prepares a command.
     */
    public Commands(Settings settings, Console console, Writer out, Screen screen) {
        settings.arguments().stream().filter(Secrets::isMasked).findFirst().ifPresent(argument -> {
            throw new BadInput(
                    argument + " has been copied from a report, which masks such values. Give the value itself.");
        });
        this.settings = settings;
        terminal = console;
        this.console = new Interruptible(console);
        this.outputs = new Outputs(settings, out, screen);
        this.stored = new StoredResultCommands(settings, outputs, this.console);
        this.pipeline = new Pipeline(settings, this.console, new HashMap<>());
    }

    public Settings settings() {
        return settings;
    }

    public Console console() {
        return console;
    }

    public Outputs outputs() {
        return outputs;
    }

    /** The same command with settings that a checkout has added to. An interruption of this one goes to that. */
    public Commands with(Settings more) {
        Commands next = new Commands(more, terminal, outputs.out(), outputs.screen());
        successor = next;
        return next;
    }

    /** Has results name these operands, in place of the classes that were made from them. */
    public Commands typedAs(List<Path> operands) {
        typed = operands;
        return this;
    }

    private List<Path> operands(List<Path> targets) {
        return typed.isEmpty() ? targets : typed;
    }

    public Outcome run(Planner.Source source) {
        return perform(Command.RUN, plan(source), source.targets());
    }

    /** Counts what one operation of each case executes. */
    public Outcome count(Planner.Source source) {
        return perform(Command.COUNT, plan(source), source.targets());
    }

    /** Tries whether the benchmarks measure what they seem to. */
    public Outcome check(Planner.Source source) {
        return perform(Command.CHECK, plan(source), source.targets());
    }

    /** Lists, counts, checks or runs a plan that was made from some jars or folders. */
    public Outcome perform(Command command, Plan plan, List<Path> targets) {
        outputs.check(operands(targets));
        RunInfo info = RunInfoFactory.of(command, texts(operands(targets)), settings);
        return switch (command) {
            case LIST -> list(plan);
            case COUNT -> publish(count(plan, info, key -> 0));
            case CHECK -> publish(new CheckCommand(settings, console).run(plan, info));
            default -> {
                CheckCommand.mention(plan).ifPresent(mention -> console.say(Labels.visible(mention)));
                yield publish(measure(plan, info, DataChange.NONE));
            }
        };
    }

    private Plan plan(Planner.Source source) {
        settings.refuse(
                Trait.CHECKOUT,
                "is for a checkout, which Mark9 builds itself. Leave it out, or give the command line no TARGET.");
        return new Planner(settings).run(source);
    }

    RunData count(Plan plan, RunInfo info, ToIntFunction<CaseId> calls) {
        return new Pipeline(settings.with(Options.WORK_ONLY, "true"), console, new HashMap<>())
                .run(plan, info, DataChange.NONE, calls);
    }

    /** If the classes change under it, what was measured of the first build is still shown. */
    public RunData measure(Plan plan, RunInfo info, DataChange data) {
        try {
            return pipeline.run(plan, info, data, key -> 0);
        } catch (BadInput e) {
            if (e.getCause() instanceof BuildWatch.Rebuilt) {
                interrupt();
            }
            throw e;
        }
    }

    public Outcome list(Planner.Source source) {
        return list(plan(source));
    }

    private Outcome list(Plan plan) {
        return list(plan, each -> Labels.of(each.definition().name(), each.params(), ""));
    }

    /** Lists the benchmarks, without their parameters. */
    public Outcome listNames(Planner.Source source) {
        return list(plan(source), each -> each.definition().name());
    }

    private Outcome list(Plan plan, Function<Case, String> line) {
        plan.notices().forEach(notice -> console.say(Labels.visible(notice)));
        String lines = plan.cases().stream()
                .map(each -> line.apply(each) + "\n")
                .distinct()
                .collect(Collectors.joining());
        outputs.print(writer -> writer.write(lines));
        return Outcome.OK;
    }

    /** Compares two jars or folders live, or two result files, or a result file with a fresh run of the other. */
    public Outcome compare(Planner.Source older, Planner.Source newer) {
        settings.refuse(
                Trait.CHECKOUT,
                "is for a comparison with a git ref, which builds both sides itself. Leave it out, or give --base and no other baseline.");
        List<Path> operands = operands(Stream.of(older, newer)
                .flatMap(source -> source.targets().stream())
                .toList());
        RunInfo info = RunInfoFactory.of(Command.COMPARE, texts(operands), settings);
        outputs.check(operands);
        if (!isResult(older) && !isResult(newer)) {
            Plan plan = new Planner(settings).compare(older, newer);
            return publish(measure(
                    plan,
                    settings.get(Options.SHARD).count() > 1 ? info.madeFrom(Resumption.classes(plan.suite())) : info,
                    DataChange.NONE));
        }
        return publish(new StoredSides(this, settings, console, stored).compare(older, newer, info));
    }

    /** A folder is classes, and so is a zip file; any other file, or a pipe, is taken for a result. */
    public static boolean isResult(Planner.Source source) {
        Path path = source.targets().get(0);
        if (!Files.isRegularFile(path) || path.toString().endsWith(".jar")) {
            return !Files.isDirectory(path)
                    && !path.toString().endsWith(".jar")
                    && (Files.exists(path) || path.toString().matches("(?s).*\\.(json|csv)"));
        }
        try (InputStream in = Files.newInputStream(path)) {
            return in.read() != 'P' || in.read() != 'K';
        } catch (IOException e) {
            throw BadInput.io("Cannot read " + path, e);
        }
    }

    public Outcome report(List<Path> files) {
        return stored.report(files);
    }

    public Outcome history(Path folder) {
        return stored.history(folder);
    }

    public Outcome doctor() {
        String findings = Doctor.examine(settings, console);
        outputs.print(writer -> writer.write(findings));
        return Outcome.OK;
    }

    /** Shows and saves what an interrupted command knows. It may be called from a shutdown hook. */
    public synchronized void interrupt() {
        Optional.ofNullable(successor).ifPresent(Commands::interrupt);
        pipeline.stop();
        if (published) {
            return;
        }
        published = true;
        terminal.status("");
        Optional<RunData> known = console.known()
                .filter(run -> !run.results().isEmpty()
                        || !run.comparisons().isEmpty()
                        || !run.findings().isEmpty()
                        || !run.coverage().change().workloads().isEmpty());
        if (known.isEmpty()) {
            return;
        }
        RunData partial = known.get();
        outputs.print(writer -> Reports.write(partial, Format.TEXT, false, outputs.screen(), writer));
        // An older, whole result is worth more than this part of one.
        settings.find(Options.JSON).ifPresent(file -> {
            if (Files.notExists(file)) {
                pipeline.save(partial);
            } else if (!pipeline.hasJournal()) {
                Path beside = file.resolveSibling(file.getFileName() + ".partial");
                AtomicFile.write(beside, out -> Json.write(partial, out));
                terminal.say(file + " is left as it was. What this run had found is in " + beside + ".");
            }
        });
    }

    /** Each of the report and the result file is attempted even if the other cannot be written. An interruption waits for both. */
    public synchronized Outcome publish(RunData run) {
        Shutdown.check();
        published = true;
        List<CaseId> cases = Stream.concat(
                        run.comparisons().stream().map(ComparisonData::id),
                        run.unmatched().stream().map(Unmatched::id))
                .toList();
        if (run.run().shard().count() == 1
                && run.coverage().change().leftOut().isEmpty()
                && !settings.has(Options.INCLUDE)
                && !settings.has(Options.EXCLUDE)) {
            new Thresholds(settings)
                    .unused(cases)
                    .forEach(pattern -> console.say(
                            "No case matches the threshold's pattern '" + Labels.visible(pattern.pattern()) + "'."));
        }
        Outcome outcome = Outcome.of(run, settings);
        terminal.failing(run.run().isComparison() ? outcome.reasons() : List.of());
        try {
            outputs.deliver(List.of(run), true);
        } finally {
            pipeline.save(run);
        }
        return outcome;
    }

    static List<String> texts(List<Path> paths) {
        return paths.stream().map(Path::toString).toList();
    }
}
