package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a comparison shows and does not judge. */
final class SecondaryTables {
    private SecondaryTables() {}

    static void addCounters(Page page, RunData run) {
        UnaryOperator<String> names = run.names();
        List<Page.Row> rows = run.comparisons().stream()
                .filter(comparison -> !run.smoke())
                .flatMap(comparison -> comparison.counters().stream()
                        .map(counter -> new Page.Row(
                                List.of(
                                        Labels.of(names.apply(comparison.benchmark()), comparison.params(), ""),
                                        counter.name() + " per " + counter.per(),
                                        Units.large(counter.baseline(), 3),
                                        Units.large(counter.value(), 3),
                                        counter.ratio() == null ? "" : Wording.ratio(counter.ratio())),
                                Page.Tone.PLAIN)))
                .toList();
        if (!rows.isEmpty()) {
            page.add(new Page.Table(
                    List.of("benchmark", "counter, not judged", "old", "new", "new vs old"), 2, false, rows));
        }
    }

    /** The verdict is on the mean, which can hide a longer tail. */
    static void addLatencies(Page page, RunData run) {
        List<CaseData> timed = run.results().stream()
                .filter(result -> !result.latencyNs().isEmpty() && !run.smoke())
                .toList();
        UnaryOperator<String> names = run.names();
        if (!timed.isEmpty()) {
            List<String> percentiles = List.copyOf(timed.get(0).latencyNs().keySet());
            page.add(new Page.Table(
                    Stream.concat(Stream.of("latency, not judged"), percentiles.stream())
                            .toList(),
                    1,
                    false,
                    timed.stream()
                            .map(result -> new Page.Row(
                                    Stream.concat(
                                                    Stream.of(Labels.of(
                                                            names.apply(result.benchmark()),
                                                            result.params(),
                                                            result.variant())),
                                                    percentiles.stream()
                                                            .map(name -> Units.time(result.latencyNs()
                                                                    .getOrDefault(name, 0.0))))
                                            .toList(),
                                    Page.Tone.PLAIN))
                            .toList()));
        }
    }
}
