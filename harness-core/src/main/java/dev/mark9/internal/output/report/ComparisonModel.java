package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Explanation;
import dev.mark9.internal.common.data.JitUsed;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.verdict.Thresholds;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the HTML page shows of a run's comparisons. */
final class ComparisonModel {
    private ComparisonModel() {}

    /** In a gate the worst regression comes first. */
    static List<Map<String, Object>> of(RunData run) {
        boolean gate = Layout.of(run).hasSides();
        UnaryOperator<String> names = run.names();
        Thresholds thresholds = new Thresholds(gate ? run.gateSettings() : Settings.DEFAULTS);
        Map<CaseId, CaseData> results =
                run.results().stream().collect(Collectors.toMap(CaseData::id, each -> each, (first, again) -> first));
        return (gate ? CompareTable.ordered(run) : run.comparisons())
                .stream()
                        .map(each -> Map.<String, Object>of(
                                "name",
                                        Labels.of(
                                                names.apply(each.benchmark()),
                                                each.params(),
                                                gate ? "" : each.variant()),
                                "baseline",
                                        gate
                                                ? "old"
                                                : Labels.of(
                                                        names.apply(
                                                                each.baseline().benchmark()),
                                                        Map.of(),
                                                        each.baseline().variant()),
                                "ratio", each.ratio(),
                                "text", each.isUnchanged() ? "" : Wording.ratio(each.ratio()),
                                "threshold", each.threshold(),
                                "verdict", gate ? each.standing() : each.verdict(),
                                "word", gate ? Headline.word(each, thresholds) : Wording.verdict(each),
                                "reason", gate && each.isOnlyNotSlower() ? "" : each.reason(),
                                "detail",
                                        gate && !each.isUnchanged()
                                                ? HtmlFormat.packed(detail(
                                                        each, results, run.run().caller()))
                                                : ""))
                        .toList();
    }

    private static Map<String, Object> detail(ComparisonData comparison, Map<CaseId, CaseData> results, Caller caller) {
        Explanation why = Objects.requireNonNullElse(comparison.details().explanation(), Explanation.lacking(""));
        JitUsed jit = comparison.details().jit();
        WorkChange work = comparison.details().work();
        String because = comparison.details().measuredBecause();
        return Map.of(
                "summary",
                Units.time(comparison.baseline().withGcNs()) + " to " + Units.time(comparison.withGcNs()) + "."
                        + (work == null ? "" : " Its work: " + WorkTables.ratio(work) + ".")
                        + (because.isEmpty() ? "" : " It was measured because " + because + ".")
                        + (jit == null ? "" : " " + Wording.jit(jit)),
                "causes",
                Causes.of(comparison).stream().map(caller::respell).toList(),
                "old",
                histograms(results.get(comparison.id().on("old"))),
                "new",
                histograms(results.get(comparison.id().on("new"))),
                "oldWork",
                WorkModel.stacks(results.get(comparison.id().on("old"))),
                "newWork",
                WorkModel.stacks(results.get(comparison.id().on("new"))),
                "oldStacks",
                why.oldStacks(),
                "newStacks",
                why.newStacks());
    }

    private static List<Map<String, Object>> histograms(@Nullable CaseData side) {
        return Stream.ofNullable(side)
                .flatMap(each -> each.forks().stream())
                .map(fork -> Map.<String, Object>of(
                        "binNs",
                        fork.distribution().binNs(),
                        "binCounts",
                        fork.distribution().binCounts()))
                .toList();
    }
}
