package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.RunPlan;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.internal.measure.count.WorkCounter;
import dev.mark9.internal.measure.impact.ImpactAnalysis;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/**
 * What is found of a live comparison's cases before any is timed.
 *
 * @param impacts whether the change can touch each; nothing if all are to be measured
 */
public record Survey(List<Impact> impacts, List<Counted> counts, List<Coverage.Method> changedMethods) {
    static final Survey NONE = new Survey(List.of(), List.of(), List.of());

    /** A result file of times keeps the methods that have this share of the work. */
    private static final double KEPT = 0.01;

    /** What an earlier run had found. */
    static Survey before(RunPlan earlier) {
        return new Survey(
                earlier.impacts(), earlier.counts(), earlier.coverage().changedMethods());
    }

    /**
     * Counts each case, and finds those that need no timing.
     *
     * @param secondsLeft what remains of the command's time limit
     */
    static Survey of(
            Plan plan,
            RunInfo info,
            Set<Path> checkoutFiles,
            Settings settings,
            Workspace workspace,
            Console console,
            DoubleSupplier secondsLeft) {
        if (!info.isComparison()
                || settings.isSmoke()
                || settings.isInProcess()
                || plan.groups().isEmpty()) {
            return NONE;
        }
        boolean testOfGate = info.baseCommit().isEmpty() && plan.differences().isNone();
        boolean skips = !testOfGate && maySkip(settings, console);
        WorkCriterion criterion = new WorkCriterion(settings);
        Duration budget = settings.inCompare().get(Options.MAX_TIME);
        // Unless the gate depends on the counts, a case that is slow to count must not keep its timing waiting.
        Duration patience = Collections.min(
                List.of(settings.get(Options.TIMEOUT), Collections.max(List.of(budget, Duration.ofSeconds(10)))));
        boolean hurried = !criterion.gates()
                && !settings.get(Options.FAIL_ON_UNMEASURED)
                && patience.compareTo(settings.get(Options.TIMEOUT)) < 0;
        WorkCounter counter = new WorkCounter(
                hurried ? settings.with(Options.TIMEOUT, patience.toMillis() + "ms") : settings, workspace, console);
        double reserve = secondsLeft.getAsDouble() / 2;
        List<Impact> impacts = new ArrayList<>();
        List<Counted> counts = new ArrayList<>();
        List<Coverage.Method> changed;
        try (ImpactAnalysis analysis = new ImpactAnalysis(settings, workspace, checkoutFiles)) {
            for (ComparisonGroup group : plan.groups()) {
                if (secondsLeft.getAsDouble() < reserve) {
                    String late = "half of the time limit had gone before its turn to be checked";
                    impacts.add(new Impact(group.key(), late));
                    counts.add(Counted.not(group.key(), late, 0));
                    continue;
                }
                group.cases().forEach(counter::prepare);
                console.status("[" + counts.size() + "/" + plan.groups().size() + "] Counting the work");
                long start = System.nanoTime();
                DoubleSupplier seconds = () -> (System.nanoTime() - start) / 1e9;
                WorkCounter.Counting counting =
                        counter.begin(group.cases().get(0), group.cases().get(1));
                Impact impact = new Impact(group.key(), ImpactAnalysis.UNWATCHED);
                try {
                    impact = skips ? analysis.of(group, counting) : impact;
                    boolean touched = !impact.isNone();
                    List<Work> works = counting.finish(rounds -> touched
                            && (criterion.gates()
                                    || seconds.getAsDouble()
                                            < (rounds == 1 ? patience.toMillis() / 1e3 : budget.toMillis() / 8e3)));
                    counts.add(new Counted(
                            group.key(),
                            works.get(0).pruned(KEPT),
                            works.get(1).pruned(KEPT),
                            touched ? criterion.judge(works.get(0), works.get(1), "") : null,
                            "",
                            seconds.getAsDouble()));
                } catch (WorkCounter.Failed e) {
                    String cause = hurried && e.failure.isTimeout()
                            ? "it took longer under counting than --max-time lets it, which is "
                                    + Units.time((double) patience.toNanos(), 2)
                            : e.failure.cause();
                    counts.add(Counted.not(group.key(), cause, seconds.getAsDouble()));
                }
                console.counted(counts.get(counts.size() - 1));
                analysis.ran(counting);
                impacts.add(impact);
            }
            changed = analysis.changedMethods(plan);
        }
        long unchanged = impacts.stream().filter(Impact::isNone).count();
        if (unchanged > 0) {
            console.progress("Unchanged: " + unchanged + " of " + Units.count(impacts.size(), "case") + ".");
        }
        return new Survey(skips ? impacts : List.of(), counts, changed);
    }

    /** Whether unchanged cases may go untimed. If an option stands in the way unasked, the console is told which. */
    public static boolean maySkip(Settings settings, Console console) {
        if (settings.get(Options.MEASURE_ALL) || settings.isSmoke() || settings.isInProcess()) {
            return false;
        }
        Optional<Option<?>> needy = Stream.<Option<?>>of(Options.PROFILE, Options.FAIL_ON)
                .filter(settings::has)
                .findFirst();
        needy.ifPresent(
                option -> console.say("Unchanged cases are measured too, since " + option.flag() + " needs that."));
        return needy.isEmpty();
    }
}
