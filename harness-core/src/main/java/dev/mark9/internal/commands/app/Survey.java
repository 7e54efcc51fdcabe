package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Reach;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.verdict.ChangedEffects;
import dev.mark9.internal.judge.verdict.MemoryCriterion;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.internal.measure.count.Counting;
import dev.mark9.internal.measure.count.WorkCounter;
import dev.mark9.internal.measure.impact.DataChange;
import dev.mark9.internal.measure.impact.ImpactAnalysis;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Finds out what a plan's cases run, before any is timed: first from their bytecode, and then by counting those that it is asked for. */
public final class Survey implements AutoCloseable {
    /** A result file keeps the methods that have this share of a count, for later comparisons to name lines by. */
    private static final double KEPT_OF_COUNTS = 0.001;

    /** The counts that a case's growth is judged by, each with what it may grow by unnoticed. */
    private static final Map<ToDoubleFunction<WorkChange.Totals>, Double> MEASURES = Map.of(
            WorkChange.Totals::bytecodes,
            1.0,
            WorkChange.Totals::bytes,
            16.0,
            WorkChange.Totals::locks,
            1.0,
            WorkChange.Totals::exceptions,
            0.1);

    private final Settings settings;

    private final boolean comparison;
    private final boolean untimed;
    private final boolean skips;
    private final WorkCriterion criterion;
    private final Duration budget;
    private final Duration patience;
    /** Whether the gate depends on what counting finds. */
    private final boolean thorough;

    private final boolean hurried;
    private final WorkCounter counter;
    private final ImpactAnalysis analysis;
    private final ToIntFunction<CaseId> calls;
    private final Plan plan;
    private final Map<String, Reach> reach;

    /** The cases that have had only their first round. */
    private final Map<Integer, Begun> begun = new ConcurrentHashMap<>();

    private record Begun(Counting counting, Impact impact, double seconds) {}

    /**
     * Reads the bytecode, and starts no fork.
     *
     * @param calls how many calls of a case to count, by its key; 0 for as many as suit it
     */
    Survey(
            Plan whole,
            RunInfo info,
            DataChange data,
            ToIntFunction<CaseId> calls,
            Settings settings,
            Workspace workspace,
            Console console) {
        this.settings = settings;

        this.calls = calls;
        comparison = info.isComparison();
        untimed = settings.get(Options.WORK_ONLY);
        criterion = new WorkCriterion(settings);
        thorough = criterion.gates() || new MemoryCriterion(settings).gates();
        budget = settings.inCompare().get(Options.MAX_TIME);
        // Unless the gate depends on the counts, a case that is slow to count must not keep its timing waiting.
        patience = Collections.min(
                List.of(settings.get(Options.TIMEOUT), Collections.max(List.of(budget, Duration.ofSeconds(10)))));
        hurried = !thorough
                && !settings.get(Options.FAIL_ON_UNMEASURED)
                && patience.compareTo(settings.get(Options.TIMEOUT)) < 0;
        counter = new WorkCounter(
                hurried ? settings.with(Options.TIMEOUT, patience.toMillis() + "ms") : settings, workspace, console);
        analysis = new ImpactAnalysis(settings, workspace, data);
        boolean testOfGate = info.baseCommit().isEmpty() && whole.differences().isNone();
        skips = comparison
                && !testOfGate
                && maySkip(settings, console)
                && whole.groups().stream()
                        .allMatch(group -> ImpactAnalysis.whyAllDiffers(group).isEmpty());
        if (comparison) {
            console.status("Reading the change");
            // In the order of their names, so that every shard numbers the subjects alike.
            whole.suite()
                    .sorted(Comparator.comparing(group -> group.key().benchmark()))
                    .forEach(group -> analysis.add(
                            group.cases().get(0).side(), group.cases().get(1).side()));
            reach = analysis.reach(whole.groups());
            plan = whole.without(group -> skips
                    && Objects.requireNonNull(reach.get(group.key().benchmark()))
                            .isNone());
        } else {
            reach = Map.of();
            // Rivals are counted apart, and a baseline that is in several groups only once.
            Set<String> seen = new HashSet<>();
            plan = whole.withGroups(whole.cases().stream()
                    .filter(each -> seen.add(each.label()))
                    .map(each -> new ComparisonGroup(List.of(each)))
                    .toList());
        }
    }

    /** Whether a command counts its cases. */
    static boolean isNeeded(RunInfo info, Settings settings) {
        return settings.get(Options.WORK_ONLY)
                || (info.isComparison() && !settings.isSmoke() && !settings.isInProcess());
    }

    /** Whether unchanged cases may go untimed. If an option stands in the way unasked, the console is told which. */
    private static boolean maySkip(Settings settings, Console console) {
        if (settings.get(Options.MEASURE_ALL)) {
            return false;
        }
        Optional<Option<?>> needy =
                settings.given(Trait.NEEDS_EVERY_CASE).stream().findFirst();
        needy.ifPresent(
                option -> console.say("Unchanged cases are measured too, since " + option.flag() + " needs that."));
        return needy.isEmpty();
    }

    /** Whether the one case of a comparison is known to run the same code on both sides. */
    public static boolean isUnchanged(Plan one, RunInfo info, DataChange data, Settings settings, Console console) {
        if (settings.get(Options.WORK_ONLY) || !isNeeded(info, settings)) {
            return false;
        }
        try (Workspace workspace = new Workspace();
                Survey survey = new Survey(one, info, data, key -> 0, settings, workspace, console)) {
            return survey.skips
                    && (survey.plan.groups().isEmpty()
                            || Objects.requireNonNull(survey.count(0).impact()).isNone());
        }
    }

    /** The plan without the cases that cannot reach the change. Groups are known by their places in it. */
    Plan plan() {
        return plan;
    }

    /** A run's plan with the subjects, and unless all cases must be measured with what each benchmark can reach. */
    RunPlan addTo(RunPlan planned) {
        Map<String, Reach> near = new TreeMap<>(skips ? reach : Map.of());
        near.values().removeIf(Reach::isNone);
        return planned.staged(near, analysis.subjects());
    }

    /** How many cases it can count at once. Each takes two forks. */
    int lanes() {
        return settings.get(Options.ONE_AT_A_TIME)
                ? 1
                : Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
    }

    /** Counts a group. If it may never be timed, one round has to do for now. Any thread may call it. */
    Event.Surveyed count(int index) {
        ComparisonGroup group = plan.groups().get(index);
        group.cases().forEach(counter::prepare);
        DoubleSupplier seconds = stopwatch(0);
        try {
            if (!comparison) {
                Work work = counter.count(group.cases().get(0), calls.applyAsInt(group.key()));
                return new Event.Surveyed(
                        index,
                        null,
                        new Counted(group.key(), work.pruned(KEPT_OF_COUNTS), null, null, seconds.getAsDouble()));
            }
            Counting counting =
                    counter.begin(group.cases().get(0), group.cases().get(1));
            ImpactAnalysis.Watch watch = analysis.watch(group);
            counting.round(watch.jvmArgs(0), watch.jvmArgs(1));
            List<Work> works = counting.finish(rounds -> false);
            Impact seen = watch.impact(counting.methodsRun(), counting.methodsRunOnce(), works.get(1));
            Optional<String> uncounted = analysis.whyUncounted(group, counting.methodsUncounted());
            if (uncounted.isPresent()) {
                return new Event.Surveyed(
                        index, seen, Counted.not(group.key(), uncounted.get(), seconds.getAsDouble(), null));
            }
            Impact impact =
                    seen.isNone() && !skips ? Impact.uncounted(group.key(), "every case is measured", List.of()) : seen;
            if (!impact.isNone() || untimed) {
                begun.put(index, new Begun(counting, impact, seconds.getAsDouble()));
            }
            Event.Surveyed first = counted(index, impact, works, counting, seconds);
            return thorough ? finish(index).orElse(first) : first;
        } catch (WorkCounter.Failed e) {
            return failed(index, e, seconds);
        }
    }

    /** Goes on counting a group until it is known whether its counts repeat; empty if there is no more to do. Any thread may call it. */
    Optional<Event.Surveyed> finish(int index) {
        Begun first = begun.remove(index);
        if (first == null) {
            return Optional.empty();
        }
        DoubleSupplier seconds = stopwatch(first.seconds);
        try {
            List<Work> works = first.counting.finish(rounds -> thorough
                    || seconds.getAsDouble() < (rounds == 1 ? patience.toMillis() / 1e3 : budget.toMillis() / 8e3));
            return Optional.of(counted(index, first.impact, works, first.counting, seconds));
        } catch (WorkCounter.Failed e) {
            return Optional.of(new Event.Surveyed(
                    index, first.impact, failed(index, e, seconds).counted()));
        }
    }

    private static DoubleSupplier stopwatch(double secondsBefore) {
        long start = System.nanoTime();
        return () -> secondsBefore + (System.nanoTime() - start) / 1e9;
    }

    private Event.Surveyed counted(
            int index, Impact impact, List<Work> works, Counting counting, DoubleSupplier seconds) {
        WorkChange change = criterion.judge(works.get(0), works.get(1), "");
        double kept = untimed ? KEPT_OF_COUNTS : Work.KEPT;
        return new Event.Surveyed(
                index,
                impact.withGrowth(growth(impact.id(), change)),
                new Counted(
                                impact.id(),
                                works.get(0).pruned(kept),
                                works.get(1).pruned(kept),
                                impact.isNone() && !untimed ? null : change,
                                seconds.getAsDouble())
                        .with(ChangedEffects.of(works.get(0), works.get(1), counting.agreement()))
                        .contained(counting.isContained(works.get(0), works.get(1))));
    }

    /** By how much a case's counts have grown beyond the least of the thresholds that it is held to. */
    private double growth(CaseId id, WorkChange change) {
        double threshold = Stream.of(Options.WORK_THRESHOLD, Options.ALLOC_THRESHOLD)
                .flatMap(option -> settings.find(option).stream())
                .reduce(new Thresholds(settings).of(id), Math::min);
        return MEASURES.entrySet().stream()
                        .mapToDouble(measure -> (measure.getKey().applyAsDouble(change.after()) + measure.getValue())
                                / (measure.getKey().applyAsDouble(change.before()) + measure.getValue()))
                        .max()
                        .orElseThrow()
                / (1 + threshold);
    }

    private Event.Surveyed failed(int index, WorkCounter.Failed failed, DoubleSupplier seconds) {
        ComparisonGroup group = plan.groups().get(index);
        String why = hurried && failed.failure.isTimeout()
                ? "it took longer under counting than --max-time lets it, which is "
                        + Units.time((double) patience.toNanos(), 2)
                : failed.failure.cause();
        boolean unlinked = untimed
                && comparison
                && failed.side == 0
                && plan.differences().explainsLinkError(group.cases().get(0), failed.failure)
                && runs(group.cases().get(1));
        return new Event.Surveyed(
                index,
                comparison ? analysis.unseen(group) : null,
                Counted.not(
                        group.key(),
                        why,
                        seconds.getAsDouble(),
                        new Counted.Failed(comparison ? failed.side : 0, failed.failure, unlinked)));
    }

    private boolean runs(Case subject) {
        try {
            counter.count(subject, 1);
            return true;
        } catch (WorkCounter.Failed e) {
            return false;
        }
    }

    @Override
    public void close() {
        analysis.close();
    }
}
