package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.process.Parallel;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.judge.schedule.Triage;
import dev.mark9.internal.measure.impact.DataChange;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.profile.Explainer;
import dev.mark9.internal.measure.profile.Megamorphic;
import dev.mark9.internal.measure.profile.Pinning;
import dev.mark9.internal.measure.profile.Profiler;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.run.Engine;
import dev.mark9.internal.measure.run.MachineLock;
import dev.mark9.internal.measure.run.PassLoop;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The one way from a plan to a result: read the change, count, time, explain. {@code run} only times, and {@code count} and
 * {@code --work-only} stop after counting. It is journalled if there is a result file to write.
 */
public final class Pipeline {
    private final Settings settings;
    private final Console console;
    private final Map<Calibrations.Key, Calibration> calibrated;
    private final RunLog log;
    private long startedAt = System.nanoTime();
    private boolean timesStartup = true;

    /**
     * Cases that have been counted elsewhere, as unit tests are.
     *
     * @param ready the groups that can be timed
     * @param next gives those to time next, by the result so far; none if that is the last
     */
    public record Precounted(
            List<Subject> subjects,
            List<Event.Surveyed> counts,
            List<Unmatched> oneSided,
            List<Integer> ready,
            Function<RunData, List<Integer>> next) {}

    /**
     * Prepares a measurement.
     *
     * @param calibrated JVMs that earlier ones have calibrated, to which it adds
     */
    public Pipeline(Settings settings, Console console, Map<Calibrations.Key, Calibration> calibrated) {
        this.settings = settings;
        this.console = console;
        this.calibrated = calibrated;
        log = new RunLog(settings, console);
    }

    /** Has it compare only the cases of its plan, and add none for their start-up. */
    public Pipeline withoutColdStarts() {
        timesStartup = false;
        return this;
    }

    public RunData run(Plan plan, RunInfo info) {
        return run(plan, info, DataChange.NONE, key -> 0);
    }

    /**
     * Measures. The caller then writes the result with {@link #save}.
     *
     * @param calls how many calls of a case {@code count} makes, by its key; 0 for as many as suit it
     */
    public RunData run(Plan whole, RunInfo info, DataChange data, ToIntFunction<CaseId> calls) {
        PlanValidator.check(whole, settings, console);
        return run(whole, !settings.get(Options.WORK_ONLY), stages -> {
            if (!Survey.isNeeded(info, settings)) {
                stages.open(whole, info, planned -> planned).time();
                return;
            }
            try (Survey survey = new Survey(whole, info, data, calls, settings, stages.workspace, console)) {
                stages.open(survey.plan(), info, survey::addTo).follow(survey);
            }
        });
    }

    /** Likewise, from the point where the counting is done. */
    public RunData run(Plan plan, RunInfo info, Precounted known) {
        if (!known.ready.isEmpty()) {
            PlanValidator.check(
                    plan.withGroups(known.ready.stream().map(plan.groups()::get).toList()), settings, console);
        }
        return run(plan, !known.ready.isEmpty(), stages -> {
            stages.open(
                    plan,
                    info,
                    planned -> planned.staged(Map.of(), known.subjects).with(known.oneSided));
            known.counts.forEach(stages::add);
            stages.timeWhile(known.next);
        });
    }

    /** No other work can disturb counting, so a run that times nothing takes no lock. */
    @SuppressWarnings("try")
    private RunData run(Plan whole, boolean timed, Consumer<Stages> work) {
        BuildWatch build = new BuildWatch(whole, settings, console);
        log.keepUndecidedIn(() -> new UndecidedPairs(whole, settings, build.resources()));
        long asked = System.nanoTime();
        try (MachineLock lock = timed ? MachineLock.acquire(settings, console) : MachineLock.NONE;
                Workspace workspace = new Workspace()) {
            startedAt += System.nanoTime() - asked;
            Stages stages = new Stages(whole, timed, build, workspace);
            work.accept(stages);
            return stages.conclude();
        } catch (BuildWatch.Rebuilt e) {
            throw new BadInput(String.valueOf(e.getMessage()), e);
        } finally {
            log.closeJournal();
        }
    }

    private long clock() {
        return System.nanoTime() - startedAt;
    }

    /** What remains of the time limit. Waiting for another run is no part of that. */
    public double secondsLeft() {
        return settings.find(Options.TIME_LIMIT)
                .map(limit -> (limit.toNanos() - clock()) / 1e9)
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** A run while it has its lock and its workspace. */
    private final class Stages {
        private final Plan whole;
        private final boolean timed;
        private final BuildWatch build;
        private final Workspace workspace;
        private @Nullable Opened opened;

        private record Opened(
                Plan plan,
                RunState state,
                Launcher launcher,
                Calibrations calibrations,
                Profiler profiler,
                PassLoop passes) {}

        Stages(Plan whole, boolean timed, BuildWatch build, Workspace workspace) {
            this.whole = whole;
            this.timed = timed;
            this.build = build;
            this.workspace = workspace;
        }

        private Opened opened() {
            return Objects.requireNonNull(opened);
        }

        /** Calibrates, and starts the run's state, or takes an earlier one up. */
        Stages open(Plan plan, RunInfo info, UnaryOperator<RunPlan> surveyed) {
            Settings calibrating = timed ? settings : settings.with(Options.PRESET, "smoke");
            Launcher launcher = Launcher.of(calibrating, workspace);
            console.status(timed ? "Calibrating" : "");
            Calibrations calibrations = new Calibrations(plan, calibrating, launcher, calibrated);
            Profiler profiler = new Profiler(
                    timed ? settings : settings.without(Options.PROFILE), workspace, plan, calibrations, console);
            Engine engine = new Engine(plan, settings.forCases(casesToFit(plan, info)), calibrations);
            boolean resumable = timed && settings.has(Options.JSON);
            RunState begun = log.begin(
                    surveyed.apply(engine.runPlan(
                            info, resumable ? Resumption.classes(whole) : "", resumable ? build.resources() : "")),
                    timed);
            opened = new Opened(
                    plan, begun, launcher, calibrations, profiler, engine.passes(begun, Pipeline.this::clock, console));
            return this;
        }

        void add(Event event) {
            log.add(event);
            opened().state.add(event);
        }

        /** Times the groups that have been admitted. */
        void time() {
            opened().passes.run(opened().launcher.lanes(), pass -> {
                build.check();
                log.add(pass);
            });
        }

        void timeWhile(Function<RunData, List<Integer>> chooser) {
            while (timed && !opened().passes.hasEnded()) {
                List<Integer> next = chooser.apply(opened().state.result());
                if (next.isEmpty()) {
                    return;
                }
                add(new Event.Admitted(next));
                time();
            }
        }

        /** Counts and times cases, for as long as the triage has any. */
        void follow(Survey survey) {
            RunState run = opened().state;
            Triage triage = new Triage(run, survey.lanes(), timed ? secondsLeft() : Double.POSITIVE_INFINITY);
            Forecast forecast = new Forecast(run, triage, console);
            forecast.atStart();
            long start = clock();
            time();
            if (run.runPlan().reach() == null) {
                return; // a resumed journal that had counted all before its first pass
            }
            while (!opened().passes.hasEnded()) {
                Optional<Triage.Step> next = triage.next((clock() - start) / 1e9);
                if (next.isEmpty()) {
                    break;
                }
                forecast.before(next.get());
                boolean counts = next.get().action() == Triage.Action.COUNT;
                for (Optional<Event.Surveyed> each : Parallel.map(
                        next.get().groups(),
                        survey.lanes(),
                        group -> counts ? Optional.of(survey.count(group)) : survey.finish(group))) {
                    each.ifPresent(this::add);
                    each.filter(last -> !counts || !timed).ifPresent(last -> console.counted(last.counted()));
                }
                build.check();
                console.measured(run::result);
                if (!counts) {
                    add(new Event.Admitted(next.get().groups()));
                    time();
                }
            }
        }

        RunData conclude() {
            Opened run = opened();
            run.state.end();
            console.status("");
            RunData result = run.state.result();
            if (!timed) {
                return result;
            }
            Plan measured = run.plan.withGroups(
                    run.state.admitted().stream().map(run.plan.groups()::get).toList());
            RunData explained = result.run().isComparison()
                    ? new Explainer(settings, workspace, run.calibrations, console)
                            .addTo(result, measured, Pipeline.this::secondsLeft)
                    : new RivalAnswers(settings, workspace, console)
                            .addTo(result, measured, Pipeline.this::secondsLeft);
            RunData warned = new Megamorphic(settings, workspace, run.calibrations, run.launcher, console)
                    .addTo(
                            new Pinning(settings, workspace, run.calibrations).addTo(explained, measured),
                            measured,
                            Pipeline.this::secondsLeft);
            RunData profiled = run.profiler.addTo(warned, measured);
            return timesStartup
                    ? new ColdStarts(settings, run.calibrations, run.launcher, Pipeline.this::clock, console)
                            .addTo(profiled, run.plan, run.state)
                    : profiled;
        }
    }

    /** How many cases a time limit is shared among. A large comparison times its best ones properly, and not all of them badly. */
    private int casesToFit(Plan plan, RunInfo info) {
        if (!info.isComparison()) {
            return plan.cases().size();
        }
        long affordable = settings.find(Options.TIME_LIMIT)
                .map(limit -> limit.dividedBy(settings.inCompare().get(Options.MAX_TIME)))
                .orElse(0L);
        return (int) Math.min(
                plan.groups().size(),
                settings.get(Options.MEASURE_ALL) && !settings.get(Options.TESTS)
                        ? Integer.MAX_VALUE
                        : Math.max(Triage.SURE_CASES, affordable));
    }

    /** Stops recording, from any thread, and gives what has been measured so far. */
    public Optional<RunData> stop() {
        log.stop();
        return soFar();
    }

    /** What has been measured so far. Any thread may ask. */
    public Optional<RunData> soFar() {
        return log.soFar();
    }

    /** Whether an interrupted run would be kept in a journal. */
    boolean hasJournal() {
        return log.hasJournal();
    }

    /** Writes the result file, if one was asked for, and only then drops the journal. */
    public void save(RunData run) {
        log.save(run);
    }
}
