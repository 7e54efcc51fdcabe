package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.judge.history.History;
import dev.mark9.internal.judge.history.HistoryAnalyser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/** A history's findings, and its noisiest and slowest cases. */
final class HistoryPage {
    private static final int RANKED = 5;

    private HistoryPage() {}

    static Page of(History history) {
        Page page = new Page();
        List<History.Run> runs = history.runs();
        List<String> heading = new ArrayList<>(List.of(Units.count(runs.size(), "run") + " of "
                + Units.count(history.series().size(), "case") + ", from "
                + runs.get(0).brief() + " to " + runs.get(runs.size() - 1).brief() + ". Times include GC pauses."));
        long young =
                history.series().stream().filter(series -> !series.judged()).count();
        if (young > 0) {
            heading.add("Too few runs to judge the newest of " + Units.count(young, "case") + ": it takes "
                    + HistoryAnalyser.MIN_RUNS + " before it, in the same environment.");
        }
        history.faults().forEach(fault -> heading.add("In the newest run: " + fault + "."));
        page.paragraph(heading);
        if (history.findings().isEmpty()) {
            page.paragraph(
                    young == history.series().size() ? List.of() : List.of("No change stands out from the noise."));
        } else {
            page.add(new Page.Table(
                    List.of("finding", "case", "range", "change", "note"),
                    3,
                    true,
                    history.findings().stream()
                            .map(finding -> row(finding, runs))
                            .toList()));
        }
        rank(page, history, List.of("noisiest", "sd between runs"), History.Series::noise, Units::percent);
        rank(page, history, List.of("slowest", "time/op"), series -> series.ns()[series.ns().length - 1], Units::time);
        rank(
                page,
                history,
                List.of("longest to measure", "time"),
                History.Series::seconds,
                seconds -> Units.time(seconds * 1e9));
        return page;
    }

    private static Page.Row row(History.Finding finding, List<History.Run> runs) {
        Page.Tone tone = finding.kind() == History.Kind.ENVIRONMENT
                        || finding.kind() == History.Kind.SUSPICIOUS
                        || finding.kind() == History.Kind.MISSING
                ? Page.Tone.DOUBTFUL
                : finding.ratio() > 1 ? Page.Tone.BAD : Page.Tone.GOOD;
        return new Page.Row(
                List.of(
                        Parsers.spell(finding.kind()),
                        finding.name(),
                        runs.get(finding.before()).brief() + ".."
                                + runs.get(finding.after()).brief(),
                        finding.kind() == History.Kind.MISSING
                                ? ""
                                : Wording.ratio(Interval.around(finding.ratio(), 0)),
                        finding.detail()),
                tone);
    }

    private static void rank(
            Page page,
            History history,
            List<String> header,
            ToDoubleFunction<History.Series> measure,
            DoubleFunction<String> words) {
        List<Page.Row> rows = history.series().stream()
                .filter(series -> measure.applyAsDouble(series) > 0)
                .sorted(Comparator.comparingDouble(measure).reversed())
                .limit(RANKED)
                .map(series -> new Page.Row(
                        List.of(series.name(), words.apply(measure.applyAsDouble(series))), Page.Tone.PLAIN))
                .toList();
        if (!rows.isEmpty()) {
            page.add(new Page.Table(header, 1, false, rows));
        }
    }
}
