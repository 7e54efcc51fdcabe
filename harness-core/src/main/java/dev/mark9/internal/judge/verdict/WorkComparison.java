package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.Agreement;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Compares counted cases by their work alone. They may have been counted anywhere. */
public record WorkComparison(Settings settings) {
    /**
     * Compares the cases of two runs that pass a filter. A comparison's file stands for its new side.
     *
     * @throws BadInput if they have no case in common, or one was not counted
     */
    public RunData compare(RunData older, RunData newer, RunInfo info, Predicate<String> filter) {
        Map<CaseId, CaseData> before = StoredComparison.byKey(older, filter);
        Map<CaseId, CaseData> after = StoredComparison.byKey(newer, filter);
        if (Stream.of(older, newer).anyMatch(run -> run.unchanged().findAny().isPresent())
                || Stream.concat(before.values().stream(), after.values().stream())
                        .anyMatch(each -> each.ok() && each.work().isEmpty())) {
            throw new BadInput(
                    "--work-only needs the counts of every case, and one of the results lacks them. Make it with mark9 count.");
        } else if (Collections.disjoint(before.keySet(), after.keySet())) {
            throw new BadInput("The two results have no case in common, so there is nothing to compare.");
        }
        List<CaseData> results = new ArrayList<>();
        List<ComparisonData> comparisons = new ArrayList<>();
        List<Unmatched> unmatched = new ArrayList<>();
        after.forEach((key, rival) -> {
            CaseData baseline = before.remove(key);
            Stream.ofNullable(baseline).forEach(each -> results.add(each.moved("old", each.environment())));
            results.add(rival.moved("new", older.environments().size() + rival.environment()));
            if (baseline != null && baseline.ok() && rival.ok()) {
                comparisons.add(ComparisonData.ofUntimed(key, judge(older, baseline, newer, rival))
                        .withEffects(ChangedEffects.of(
                                baseline.work().orElseThrow(), rival.work().orElseThrow(), Agreement.UNKNOWN)));
            } else {
                unmatched.add(new Unmatched(
                        key.benchmark(),
                        key.params(),
                        baseline == null ? Unmatched.Reason.ADDED : Unmatched.Reason.FAILED));
            }
        });
        before.keySet()
                .forEach(key -> unmatched.add(new Unmatched(key.benchmark(), key.params(), Unmatched.Reason.REMOVED)));
        return new RunData(
                RunData.FORMAT_VERSION,
                info.between(
                        older.run().commit(),
                        settings.has(Options.COMMIT) ? "" : newer.run().commit(),
                        newer.run().uncommitted()),
                older.complete() && newer.complete(),
                older.environment(),
                Stream.concat(older.environments().stream(), newer.environments().stream())
                        .toList(),
                settings.describe(Command.COMPARE),
                results,
                comparisons,
                unmatched,
                List.of(),
                Coverage.NONE,
                List.of());
    }

    /** Compares a counted case of one run with one of another. The JDK's own code counts, so another JDK can explain a change. */
    public WorkChange judge(RunData older, CaseData baseline, RunData newer, CaseData rival) {
        String was = older.environmentOf(baseline).jvm().javaVersion();
        String is = newer.environmentOf(rival).jvm().javaVersion();
        return new WorkCriterion(settings)
                .judge(
                        baseline.work().orElseThrow(),
                        rival.work().orElseThrow(),
                        was.equals(is) ? "" : "one was counted on Java " + was + " and the other on " + is);
    }
}
