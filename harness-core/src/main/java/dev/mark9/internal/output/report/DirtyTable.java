package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The cases of a comparison in a clean JVM and in a dirty one, side by side. */
final class DirtyTable {
    private DirtyTable() {}

    static void addTo(Page page, RunData run) {
        Map<CaseId, ComparisonData> timed = run.comparisons().stream()
                .filter(each -> each.pairs() > 0)
                .collect(Collectors.toMap(
                        ComparisonData::id, each -> each, (first, again) -> first, LinkedHashMap::new));
        UnaryOperator<String> names = run.names();
        List<Page.Row> rows = new ArrayList<>();
        timed.forEach((id, dirty) -> id.clean().map(timed::get).ifPresent(clean -> {
            Map<String, String> params = new LinkedHashMap<>(id.params());
            params.remove(ModeData.JVM_PARAM);
            boolean onlyClean = clean.verdict() == Verdict.FASTER
                    && dirty.ratio().low() > clean.ratio().high();
            rows.add(new Page.Row(
                    List.of(
                            Labels.of(names.apply(id.benchmark()), params, ""),
                            cell(clean),
                            cell(dirty),
                            !onlyClean
                                    ? ""
                                    : dirty.verdict() == Verdict.FASTER
                                            ? "gains less in a dirty JVM"
                                            : "faster only in a clean JVM"),
                    onlyClean ? Page.Tone.DOUBTFUL : Page.Tone.PLAIN));
        }));
        if (!rows.isEmpty()) {
            page.add(new Page.Table(List.of("old to new", "clean JVM", "dirty JVM", ""), 1, true, rows));
        }
    }

    private static String cell(ComparisonData comparison) {
        return Units.time(comparison.baseline().withGcNs()) + " to " + Units.time(comparison.withGcNs()) + ", "
                + Units.change(comparison.ratio().value());
    }
}
