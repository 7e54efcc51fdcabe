package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Shutdown;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.profile.Explainer;
import dev.mark9.internal.measure.profile.Pinning;
import dev.mark9.internal.measure.profile.Profiler;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.run.Engine;
import dev.mark9.internal.measure.run.MachineLock;
import dev.mark9.internal.output.store.AtomicFile;
import dev.mark9.internal.output.store.Journal;
import dev.mark9.internal.output.store.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One measurement from lock to result, journalled if there is a result file to write. */
public final class Measurement {
    private final Settings settings;
    private final long startedAt = System.nanoTime();
    private final Console console;
    private final Map<Calibrations.Key, Calibration> calibrated;
    private volatile @Nullable RunState state;
    private volatile boolean stopped;
    private @Nullable Journal journal;
    private final List<Pass> passes = new ArrayList<>();
    private @Nullable Supplier<UndecidedPairs> undecided;

    /**
     * Prepares a measurement.
     *
     * @param calibrated JVMs that earlier ones have calibrated, to which it adds
     */
    public Measurement(Settings settings, Console console, Map<Calibrations.Key, Calibration> calibrated) {
        this.settings = settings;
        this.console = console;
        this.calibrated = calibrated;
    }

    public RunData run(Plan plan, RunInfo info) {
        return run(plan, info, Set.of());
    }

    /**
     * Measures. The caller then writes the result with {@link #save}.
     *
     * @param checkoutFiles files outside the class path that differ between a comparison's two builds
     */
    public RunData run(Plan whole, RunInfo info, Set<Path> checkoutFiles) {
        return run(
                whole,
                info,
                workspace -> Resumption.survey(settings)
                        .orElseGet(() -> Survey.of(
                                whole, info, checkoutFiles, settings, workspace, console, this::secondsLeft)));
    }

    /** The last argument gives what is known of the cases before any is timed. */
    @SuppressWarnings("try")
    public RunData run(Plan whole, RunInfo info, Function<Workspace, Survey> surveying) {
        PlanValidator.check(whole, settings, console);
        if (settings.get(Options.WORK_ONLY)) {
            return new UntimedRun(settings, console, calibrated).run(whole, info, key -> 0);
        }
        BuildWatch build = new BuildWatch(whole, settings, console);
        undecided = () -> new UndecidedPairs(whole, settings, build.resources());
        Optional<Journal.Contents> earlier = settings.get(Options.UNTIL_DECIDED) && !settings.get(Options.RESUME)
                ? undecided.get().read()
                : Optional.empty();
        earlier.ifPresent(contents ->
                console.say("Going on after " + Units.count(contents.passes().size(), "pair") + "."));
        boolean resumable = settings.has(Options.JSON);

        String classes = resumable ? Resumption.classes(whole) : "";
        String resources = resumable ? build.resources() : "";
        try (MachineLock lock = MachineLock.acquire(settings, console);
                Workspace workspace = new Workspace()) {

            Launcher launcher = Launcher.of(settings, workspace);
            console.status("Calibrating");
            Calibrations calibrations = new Calibrations(whole, settings, launcher, calibrated);
            Profiler profiler = new Profiler(settings, workspace, whole, calibrations, console);
            Survey survey = earlier.map(contents -> Survey.before(contents.runPlan()))
                    .orElseGet(() -> surveying.apply(workspace));
            Plan plan = whole.with(survey.impacts());
            int cases =
                    info.isComparison() ? plan.groups().size() : plan.cases().size();
            Engine engine = new Engine(plan, settings.forCases(cases), calibrations);
            RunPlan planned = engine.runPlan(info, classes, resources);

            RunState opened = open(
                    planned.with(survey.counts(), survey.changedMethods()),
                    earlier.map(Journal.Contents::passes).orElse(List.of()));
            state = opened;

            RunData run = engine.run(opened, launcher, () -> System.nanoTime() - startedAt, console, pass -> {
                build.check();
                record(pass);
            });

            RunData explained = info.isComparison()
                    ? new Explainer(settings, workspace, calibrations, console).addTo(run, plan, this::secondsLeft)
                    : run;
            return profiler.addTo(new Pinning(settings, workspace, calibrations).addTo(explained, plan), plan);
        } catch (BuildWatch.Rebuilt e) {
            throw new BadInput(String.valueOf(e.getMessage()), e);
        } finally {
            if (journal != null) {
                journal.close();
            }
        }
    }

    public double secondsLeft() {
        return settings.find(Options.TIME_LIMIT)
                .map(limit -> (limit.toNanos() - (System.nanoTime() - startedAt)) / 1e9)
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The last argument has the passes of an undecided comparison that this one goes on from. */
    private RunState open(RunPlan planned, List<Pass> earlier) {
        Optional<Path> file = settings.find(Options.JSON);
        Journal.Contents start = file.map(result -> Resumption.start(result, planned, settings, console))
                .filter(resumed -> earlier.isEmpty())
                .orElse(new Journal.Contents(planned, earlier));
        file.ifPresent(result -> journal = new Journal(result, start.runPlan(), start.passes(), console::say));
        passes.addAll(start.passes());
        return start.state();
    }

    private void record(Pass pass) {
        Shutdown.check();
        if (stopped) {
            throw new CancellationException("The run was stopped");
        }
        passes.add(pass);
        if (journal != null) {
            journal.append(pass);
        }
    }

    /** Stops recording, from any thread, and gives what has been measured so far. */
    public Optional<RunData> stop() {
        stopped = true;
        return soFar();
    }

    /** What has been measured so far. Any thread may ask. */
    public Optional<RunData> soFar() {
        return Optional.ofNullable(state).map(RunState::result);
    }

    /** Whether an interrupted run would be kept in a journal. */
    boolean hasJournal() {
        return journal != null;
    }

    /** Writes the result file, if one was asked for, and only then drops the journal. */
    public void save(RunData run) {
        settings.find(Options.JSON).ifPresent(file -> AtomicFile.write(file, out -> Json.write(run, out)));
        RunState ended = state;
        if (ended != null && undecided != null && UndecidedPairs.areWorthKeeping(run, settings)) {
            undecided.get().write(new Journal.Contents(ended.runPlan(), passes));
        }
        if (journal != null && (run.complete() || !stopped)) {
            journal.delete();
        }
    }
}
