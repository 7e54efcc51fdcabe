package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.Agreement;
import dev.mark9.internal.common.data.Answers;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.DifferentAnswer;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.verdict.Rivals;
import dev.mark9.internal.measure.count.WorkCounter;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the answer of each rival in a run with that of its baseline, in forks that count. */
public record RivalAnswers(Settings settings, Workspace workspace, Console console) {
    /** A call that takes longer than this under counting is not worth the wait. */
    private static final String PATIENCE = "10s";

    /** Those of two cases that may not start from the same state. */
    public Agreement ofUsed(Case baseline, Case rival) {
        return counter().compareAnswers(baseline, rival, false);
    }

    private WorkCounter counter() {
        return new WorkCounter(settings.withDefault(Options.TIMEOUT, PATIENCE), workspace, console);
    }

    /** The run with them, for as long as there is time. Where a class has no baseline, its winner is checked against the next. */
    RunData addTo(RunData run, Plan plan, DoubleSupplier secondsLeft) {
        if (settings.isSmoke() || settings.isInProcess()) {
            return run;
        }
        Map<CaseId, Case> cases =
                plan.cases().stream().collect(Collectors.toMap(Case::id, each -> each, (first, again) -> first));
        WorkCounter counter = counter();
        BiFunction<@Nullable Case, @Nullable Case, Agreement> agreement = (baseline, rival) -> {
            if (baseline == null
                    || rival == null
                    || baseline.key().equals(rival.key())
                    || rival.isThreaded()
                    || secondsLeft.getAsDouble() <= 0) {
                return Agreement.UNKNOWN;
            }
            console.status("Comparing the answer of " + rival.label());
            return counter.compareAnswers(baseline, rival, true);
        };
        List<ComparisonData> compared = run.comparisons().stream()
                .map(each -> each.withEffects(Effects.of(agreement.apply(
                        cases.get(new CaseId(
                                each.baseline().benchmark(),
                                each.baseline().params(),
                                each.baseline().variant())),
                        cases.get(each.id())))))
                .toList();
        List<DifferentAnswer> different = new ArrayList<>();
        for (Rivals rivals : Rivals.of(run).stream()
                .filter(each -> each.winner().isPresent())
                .toList()) {
            Case winner = Objects.requireNonNull(cases.get(rivals.cases().get(0).id()));
            Case next = Objects.requireNonNull(cases.get(rivals.cases().get(1).id()));
            if (mayAnswerAlike(winner, next)) {
                Optional.of(agreement.apply(next, winner))
                        .filter(each -> each.answers() == Answers.DIFFERENT)
                        .ifPresent(each -> different.add(new DifferentAnswer(
                                winner.id(), next.definition().name(), each.firstDifference())));
            }
        }
        console.status("");
        return run.withComparisons(compared).annotated(different, run.sourcePaths());
    }

    /** Benchmarks that return different types are no rivals, and one that neither returns nor consumes anything has no answer. */
    private static boolean mayAnswerAlike(Case one, Case other) {
        List<String> descriptors = Stream.of(one, other)
                .map(each -> each.definition().calls().get(0).descriptor())
                .toList();
        return descriptors.stream()
                                .map(each -> each.substring(each.indexOf(')')))
                                .distinct()
                                .count()
                        == 1
                && descriptors.stream().allMatch(each -> !each.endsWith(")V") || each.contains("/Blackhole;"));
    }
}
