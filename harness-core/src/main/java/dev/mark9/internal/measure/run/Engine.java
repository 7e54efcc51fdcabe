package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.Checksum;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Launcher;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Measures a plan. */
public final class Engine {
    private final Plan plan;
    private final Settings settings;
    private final Calibrations calibrations;

    public Engine(Plan plan, Settings settings, Calibrations calibrations) {
        this.plan = plan;
        this.settings = settings;
        this.calibrations = calibrations;
        JitChoice.checkDemand(plan, settings, calibrations);
    }

    /**
     * The run as planned.
     *
     * @param classes a checksum of the classes on its class paths, or empty
     * @param resources the same of the other files
     */
    public RunPlan runPlan(RunInfo info, String classes, String resources) {
        List<List<CaseInfo>> cases = plan.groups().stream()
                .map(group -> group.cases().stream().map(this::info).toList())
                .toList();
        List<Unmatched> unmatched = Stream.concat(
                        plan.added().stream()
                                .map(each ->
                                        new Unmatched(each.definition().name(), each.params(), Unmatched.Reason.ADDED)),
                        plan.removed().stream()
                                .map(each -> new Unmatched(
                                        each.definition().name(), each.params(), Unmatched.Reason.REMOVED)))
                .toList();

        String suite = Checksum.ofTexts(Stream.concat(
                Stream.of(info.suite()),
                plan.suite()
                        .flatMap(group -> group.cases().stream())
                        .map(Case::label)
                        .sorted()));
        return new RunPlan(
                RunData.FORMAT_VERSION,
                info.of(settings.get(Options.SHARD), suite, info.arguments()),
                settings.arguments(),
                calibrations.environments(),
                cases,
                unmatched,
                plan.suite().mapToInt(group -> group.cases().size() - 1).sum()
                        - plan.impacts().size(),
                classes,
                resources,
                plan.differences().lines(),
                info.baseCommit().isEmpty() ? plan.differences().warnings() : List.of(),
                plan.impacts(),
                List.of(),
                info.isComparison() ? plan.coverage() : Coverage.NONE,
                null);
    }

    private CaseInfo info(Case subject) {
        int forks = subject.jmh()
                .filter(jmh -> settings.get(Options.JMH_ITERATIONS))
                .map(jmh -> Math.max(1, jmh.forks()))
                .orElse(0);
        return new CaseInfo(
                subject.definition().name(),
                subject.params(),
                subject.side().label(),
                calibrations.index(subject),
                subject.operationsPerCall(),
                subject.definition().traits().ignoredWarnings(),
                subject.mode(),
                forks);
    }

    /**
     * Prepares to time the groups of a run's state.
     *
     * @param clock nanoseconds since the command began, for the time limit
     */
    public PassLoop passes(RunState state, LongSupplier clock, Console console) {
        return new PassLoop(
                state,
                group -> new GroupRunner(
                        group, plan, settings, state.runPlan().run(), state.counts(group), calibrations),
                settings,
                clock,
                console);
    }

    /** Runs passes until the run's state wants no more, handing each to the journal first. */
    public RunData run(RunState state, Launcher launcher, LongSupplier clock, Console console, Consumer<Pass> journal) {
        passes(state, clock, console).run(launcher.lanes(), journal);
        return state.result();
    }
}
