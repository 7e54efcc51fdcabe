package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Work;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the HTML page shows of counts without times: the text report's tables, and a flame graph for each case. */
final class WorkModel {
    private WorkModel() {}

    static Map<String, Object> of(RunData run, Page page) {
        UnaryOperator<String> names = run.names();
        Layout layout = Layout.of(run);
        boolean comparison = layout.hasSides();
        Map<CaseId, CaseData> results =
                run.results().stream().collect(Collectors.toMap(CaseData::id, each -> each, (first, again) -> first));
        Stream<CaseId> shown = switch (layout) {
            case FINDINGS -> new TestReport(run, false).bestTests();
            case VERDICTS -> CompareTable.ordered(run).stream().map(ComparisonData::id);
            case TIMES, COUNTS, GROWTH ->
                run.results().stream().filter(CaseData::ok).map(CaseData::id);
        };
        return Map.of(
                "tone",
                Layout.of(run).hasSides() ? Headline.tone(run) : Page.Tone.PLAIN,
                "headline",
                layout.headline(run),
                "blocks",
                HtmlFormat.blocks(page),
                "sweeps",
                GrowthReport.charts(run),
                "works",
                shown.map(id -> Map.of(
                                "name",
                                        Labels.of(
                                                names.apply(id.benchmark()),
                                                id.params(),
                                                comparison ? "" : id.variant()),
                                "detail",
                                        HtmlFormat.packed(Map.of(
                                                "oldWork", stacks(comparison ? results.get(id.on("old")) : null),
                                                "newWork", stacks(results.get(id))))))
                        .toList());
    }

    static Map<String, Double> stacks(@Nullable CaseData result) {
        return Optional.ofNullable(result)
                .flatMap(CaseData::work)
                .map(Work::stacks)
                .orElse(Map.of());
    }
}
