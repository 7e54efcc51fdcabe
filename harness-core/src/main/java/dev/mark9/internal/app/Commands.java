package dev.mark9.internal.app;

import dev.mark9.internal.data.CaseId;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.RunInfo;
import dev.mark9.internal.data.Unmatched;
import dev.mark9.internal.launch.Console;
import dev.mark9.internal.launch.Workspace;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.plan.Planner;
import dev.mark9.internal.plan.Selection;
import dev.mark9.internal.plan.SourcePair;
import dev.mark9.internal.project.BuildFailed;
import dev.mark9.internal.project.Builds;
import dev.mark9.internal.project.Git;
import dev.mark9.internal.project.Project;
import dev.mark9.internal.project.ProjectTests;
import dev.mark9.internal.project.SourceLines;
import dev.mark9.internal.report.Reports;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Command;
import dev.mark9.internal.settings.Format;
import dev.mark9.internal.settings.Option;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.settings.SideOptions;
import dev.mark9.internal.verdict.Outcome;
import dev.mark9.internal.verdict.StoredComparison;
import dev.mark9.internal.verdict.Thresholds;
import dev.mark9.internal.verdict.WorkComparison;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one command. Results go to {@code out} and everything else to the console. Bad input is a {@link BadInput}. */
public final class Commands {
    /** The options that mean something when nothing is measured. */
    private static final List<Option<?>> STORED_OPTIONS = List.of(
            Options.INCLUDE,
            Options.EXCLUDE,
            Options.CONFIDENCE,
            Options.THRESHOLD,
            Options.THRESHOLD_FOR,
            Options.REPORT_ONLY,
            Options.HTML,
            Options.ALLOC_THRESHOLD,
            Options.WORK_THRESHOLD,
            Options.WORK_ONLY,
            Options.PERCENTILE,
            Options.FAIL_ON_INCONCLUSIVE,
            Options.FAIL_ON,
            Options.JSON,
            Options.LABEL,
            Options.COMMIT,
            Options.FORMAT,
            Options.OUTPUT,
            Options.VERBOSE);

    private final Settings settings;
    private final Console console;
    private final Outputs outputs;
    private final StoredResultCommands stored;
    private final Measurement measurement;
    private final AtomicBoolean published = new AtomicBoolean();
    private volatile @Nullable WatchCommand watching;

    /**
     * Prepares a command.
     *
     * @param colour whether {@code out} is a terminal that may be coloured
     */
    public Commands(Settings settings, Console console, Writer out, boolean colour) {
        this.settings = settings;
        this.console = console;
        this.outputs = new Outputs(settings, out, colour);
        this.stored = new StoredResultCommands(settings, outputs, console);
        this.measurement = new Measurement(settings, console, new HashMap<>());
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

    private Outcome perform(Command command, Plan plan, List<Path> targets) {
        outputs.check(targets);
        RunInfo info = RunInfoFactory.of(command, texts(targets), settings);
        return switch (command) {
            case LIST -> list(plan);
            case COUNT -> publish(count(plan, info, key -> 0));
            case CHECK -> publish(new CheckCommand(settings, console).run(plan, info));
            default -> {
                CheckCommand.mention(plan).ifPresent(mention -> console.say(Labels.visible(mention)));
                yield publish(measure(plan, info, Set.of()));
            }
        };
    }

    private Plan plan(Planner.Source source) {
        refuseBuildOptions("a checkout, which Mark9 builds itself. Leave it out, or give the command line no TARGET.");
        return new Planner(settings).run(source);
    }

    private void refuseBuildOptions(String whatFor) {
        Options.all().stream()
                .filter(Options::isOfCheckout)
                .filter(settings::has)
                .findFirst()
                .ifPresent(option -> {
                    throw new BadInput(option.flag() + " is for " + whatFor);
                });
    }

    /** Lists, runs, counts or checks the benchmarks of the checkout around a folder, or its tests. */
    public Outcome inCheckout(Command command, Path folder) {
        outputs.check(List.of());
        if (settings.get(Options.TESTS)) {
            TestCommands.check(settings, command);
        }
        try (Workspace workspace = new Workspace();
                Builds builds = new Builds(folder, "", settings, console, workspace)) {
            if (!settings.get(Options.TESTS)) {
                return perform(command, new Project(builds, settings).plan(), List.of());
            }
            TestCommands tests = new TestCommands(new ProjectTests(builds), settings, console, workspace);
            return command == Command.COUNT
                    ? publish(tests.count(RunInfoFactory.of(command, List.of(), settings)))
                    : perform(command, tests.plan(), List.of());
        }
    }

    private RunData count(Plan plan, RunInfo info, ToIntFunction<CaseId> calls) {
        Settings untimed = settings.with(Options.WORK_ONLY, "true");
        PlanValidator.check(plan, untimed, console);
        return new UntimedRun(untimed, console, new HashMap<>()).run(plan, info, calls);
    }

    /** If the classes change under it, what was measured of the first build is still shown. */
    private RunData measure(Plan plan, RunInfo info, Set<Path> checkoutFiles) {
        try {
            return measurement.run(plan, info, checkoutFiles);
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
        refuseBuildOptions(
                "a comparison with a git ref, which builds both sides itself. Leave it out, or give --base and no other baseline.");
        List<Path> operands = Stream.of(older, newer)
                .flatMap(source -> source.targets().stream())
                .toList();
        RunInfo info = RunInfoFactory.of(Command.COMPARE, texts(operands), settings);
        outputs.check(operands);
        if (!isResult(older) && !isResult(newer)) {
            Plan plan = new Planner(settings).compare(older, newer);
            return publish(measure(
                    plan,
                    settings.get(Options.SHARD).count() > 1 ? info.madeFrom(Resumption.classes(plan.suite())) : info,
                    Set.of()));
        } else if (settings.get(Options.FAIL_ON_UNMEASURED)) {
            throw new BadInput(
                    "--fail-on-unmeasured needs the classes of both sides, and a stored result has none. Give two jars or folders, or --base.");
        }
        if (settings.has(Options.SHARD)) {
            throw new BadInput(
                    "--shard cannot split a comparison with a stored result. Shard the runs, merge them with report, and compare that.");
        }
        checkStored(older, SideOptions.OLD);
        checkStored(newer, SideOptions.NEW);
        List<String> idle = Options.all().stream()
                .filter(option -> settings.has(option) && !STORED_OPTIONS.contains(option))
                .map(Option::flag)
                .toList();
        if (isResult(older) && isResult(newer) && !idle.isEmpty()) {
            console.say("Two result files are compared as they were measured, so this has no effect: "
                    + String.join(", ", idle) + ".");
        }
        if (isResult(older) && isResult(newer)) {
            PlanValidator.checkCounting(settings, console);
        }
        boolean untimed = settings.get(Options.WORK_ONLY);
        if (settings.has(Options.WORK_THRESHOLD) && !untimed) {
            throw new BadInput(
                    "With a stored result, --work-threshold needs --work-only, and a result of mark9 count.");
        }
        Optional<RunData> storedNewer = Optional.of(newer)
                .filter(Commands::isResult)
                .map(file -> stored.read(file.targets().get(0)));
        RunData before = isResult(older)
                ? stored.read(older.targets().get(0))
                : measureAlone(older, SideOptions.OLD, storedNewer.orElseThrow());
        RunData after = storedNewer.orElseGet(() -> measureAlone(newer, SideOptions.NEW, before));
        Predicate<String> filter = new Selection(settings).filter();
        return publish(
                untimed
                        ? new WorkComparison(settings).compare(before, after, info, filter)
                        : new StoredComparison(before, after, settings).compare(info, filter));
    }

    /**
     * Compares the work tree around a folder with its merge base with {@code --base}, or else with its last commit.
     *
     * @param callingTool the command that starts the Maven or Gradle whose plugin is calling; empty on the command line
     */
    public Outcome compareWithBase(Path folder, String callingTool) {
        outputs.check(List.of());
        if (settings.get(Options.TESTS)) {
            TestCommands.check(settings, Command.COMPARE);
            PlanValidator.checkCounting(settings, console);
        }
        String ref = settings.find(Options.BASE).orElse("HEAD");
        String base = Git.around(folder).mergeBase(ref, "HEAD");
        try (Workspace workspace = new Workspace();
                Builds builds = new Builds(folder, callingTool, settings, console, workspace)) {
            String head = builds.git().commit("HEAD");
            boolean uncommitted = !Set.copyOf(settings.workPaths()).containsAll(builds.changedSince(head));
            if (base.equals(head) && !uncommitted) {
                if (!settings.has(Options.BASE)) {
                    throw new BadInput(
                            "The work tree has no uncommitted changes, so there is nothing to compare. To judge this branch, give --base main, or the branch that it was made from.");
                }
                console.say("The work tree is at its merge base with " + Labels.visible(ref)
                        + " and has no changes, so nothing can differ.");
            }
            RunInfo info = RunInfoFactory.of(Command.COMPARE, List.of(), settings)
                    .between(base, settings.has(Options.COMMIT) ? "" : head, uncommitted)
                    .madeFrom(uncommitted ? builds.snapshot() : "");
            SourceLines sources = new SourceLines(builds.git(), base, builds.snapshot());
            if (settings.get(Options.TESTS)) {
                TestComparison comparison = new TestComparison(settings, console, workspace);
                ProjectTests tests = new ProjectTests(builds);
                return publish(
                        sources.addTo(comparison.run(tests.suites(base), tests.suites(), info, tests.coverage(base))));
            }
            Project project = new Project(builds, settings);
            Plan plan = new Planner(project.withChoiceOfBuild(settings))
                    .compare(SourcePair.of(project.sources(base), project.sources()));
            return publish(
                    sources.addTo(measure(plan.limitedBy(project.coverage(base)), info, builds.changedSince(base))));
        } catch (BuildFailed e) {
            throw new BadInput(
                    "The base, " + Labels.commit(base) + ", does not build: " + e.getMessage()
                            + "\nMerge or rebase onto a commit that builds, or name another with --base. If the build needs options, give them with --build-arg.",
                    e);
        }
    }

    /** Measures the checkout around a folder after each save, until the JVM is stopped. */
    public Outcome watch(Path folder) {
        WatchCommand command = new WatchCommand(settings, console, outputs);
        watching = command;
        command.run(folder);
        return Outcome.OK;
    }

    /** Finds the first slow commit between two refs of the checkout around a folder. */
    public Outcome bisect(Path folder, String good, String bad) {
        boolean tests = settings.get(Options.TESTS);
        if (tests) {
            TestCommands.check(settings, Command.BISECT);
        }
        try (Workspace workspace = new Workspace();
                Builds builds = new Builds(folder, "", settings, console, workspace)) {
            // Tests are followed by their work, since most of a test's time may not be the project's.
            return new BisectCommand(
                            builds, tests ? settings.with(Options.WORK_ONLY, "true") : settings, console, outputs)
                    .run(good, bad);
        }
    }

    private void checkStored(Planner.Source source, SideOptions own) {
        own.all().stream()
                .filter(option -> settings.has(option) && isResult(source))
                .findFirst()
                .ifPresent(option -> {
                    throw new BadInput(
                            option.flag() + " cannot change " + source.targets().get(0)
                                    + ", which is a stored result. Leave it out, or give a jar or a folder.");
                });
    }

    /** The side that is not stored. If it is counted, it makes the calls that the other did. */
    private RunData measureAlone(Planner.Source source, SideOptions own, RunData other) {
        Plan plan = new Planner(settings).run(source, own);
        if (settings.get(Options.WORK_ONLY)) {
            Map<CaseId, Integer> calls = new HashMap<>();
            other.results().forEach(result -> result.work().ifPresent(work -> calls.put(result.key(), work.calls())));
            return count(
                    plan,
                    RunInfoFactory.of(Command.COUNT, texts(source.targets()), settings),
                    key -> calls.getOrDefault(key, 0));
        }
        StoredComparison.checkTimed(other);
        return measure(plan, RunInfoFactory.of(Command.RUN, texts(source.targets()), settings), Set.of());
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

    /** Shows what an interrupted run has measured. It may be called from a shutdown hook. */
    public void interrupt() {
        Optional.ofNullable(watching).ifPresent(WatchCommand::stop);
        Optional<RunData> partial =
                measurement.stop().filter(run -> !run.results().isEmpty());
        if (partial.isPresent() && published.compareAndSet(false, true)) {
            console.status("");
            outputs.print(writer -> Reports.write(partial.get(), Format.TEXT, false, outputs.colour(), writer));
            // An older, whole result is worth more than this part of one, which the journal holds anyway.
            if (settings.find(Options.JSON).filter(Files::notExists).isPresent()) {
                measurement.save(partial.get());
            }
        }
    }

    /** Each of the report and the result file is attempted even if the other cannot be written. */
    private Outcome publish(RunData run) {
        published.set(true);
        List<CaseId> cases = Stream.concat(
                        run.comparisons().stream().map(ComparisonData::id),
                        run.unmatched().stream().map(Unmatched::id))
                .toList();
        if (run.run().shard().count() == 1 && !settings.has(Options.INCLUDE) && !settings.has(Options.EXCLUDE)) {
            new Thresholds(settings)
                    .unused(cases)
                    .forEach(pattern -> console.say(
                            "No case matches the threshold's pattern '" + Labels.visible(pattern.pattern()) + "'."));
        }
        try {
            outputs.deliver(List.of(run), true);
        } finally {
            measurement.save(run);
        }
        return Outcome.of(run, settings);
    }

    private static List<String> texts(List<Path> paths) {
        return paths.stream().map(Path::toString).toList();
    }
}
