package dev.mark9.internal.report;

import dev.mark9.internal.data.AllocationChange;
import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseId;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Interval;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.data.ModeData;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.Units;
import dev.mark9.internal.data.Unmatched;
import dev.mark9.internal.settings.Parsers;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison of an old side with a new one. */
final class CompareTable {
    /** For files that have no verdict on allocation. */
    private static final double NOTABLE_ALLOCATION = 0.01;

    private CompareTable() {}

    static void addTo(Page page, RunData run, Footnotes footnotes) {
        Map<CaseId, List<CaseData>> sides = run.results().stream().collect(Collectors.groupingBy(CaseData::key));
        UnaryOperator<String> names = run.names();
        List<Page.Row> rows = new ArrayList<>();
        for (ComparisonData comparison : run.comparisons()) {
            List<Integer> marks = new ArrayList<>();
            sides.getOrDefault(comparison.id().on(""), List.of()).forEach(side -> marks.addAll(footnotes.of(side)));
            if (!comparison.reason().isEmpty()) {
                marks.add(footnotes.add("No verdict: " + comparison.reason() + ".", ""));
            }
            marks.addAll(footnotes.ofMethod(comparison));
            rows.add(new Page.Row(
                    List.of(
                            Labels.of(names.apply(comparison.benchmark()), comparison.params(), "")
                                    + Footnotes.marks(marks),
                            Units.time(comparison.baseline().withGcNs()),
                            Units.time(comparison.withGcNs()),
                            Wording.ratio(comparison.ratio()),
                            allocation(comparison),
                            comparison.pairs() == 0 ? "apart" : Integer.toString(comparison.pairs()),
                            Parsers.spell(comparison.verdict())),
                    switch (comparison.verdict()) {
                        case SLOWER -> Page.Tone.BAD;
                        case FASTER -> Page.Tone.GOOD;
                        case SAME -> Page.Tone.PLAIN;
                        case INCONCLUSIVE -> Page.Tone.DOUBTFUL;
                    }));
        }
        for (Unmatched each : run.unmatched()) {
            List<Integer> marks = each.detail().isEmpty()
                    ? List.of()
                    : List.of(footnotes.add("Taken for added: " + each.detail(), ""));
            rows.add(new Page.Row(
                    List.of(
                            Labels.of(names.apply(each.benchmark()), each.params(), "") + Footnotes.marks(marks),
                            "",
                            "",
                            "",
                            "",
                            "",
                            Parsers.spell(each.reason())),
                    each.reason() == Unmatched.Reason.FAILED ? Page.Tone.BAD : Page.Tone.PLAIN));
        }
        page.add(new Page.Table(
                List.of("benchmark", "old", "new", "new vs old", "alloc/op", "pairs", "verdict"), 1, true, rows));
        page.paragraph(summary(run));
        addUndecided(page, run);
        addCounters(page, run);
        addLatencies(page, run);
    }

    /** What is known of each case that has no verdict. */
    private static void addUndecided(Page page, RunData run) {
        UnaryOperator<String> names = run.names();
        List<String> lines = run.comparisons().stream()
                .filter(comparison -> comparison.verdict() == Verdict.INCONCLUSIVE && comparison.isBounded())
                .map(comparison -> Labels.of(names.apply(comparison.benchmark()), comparison.params(), "") + " is "
                        + Wording.undecided(comparison))
                .toList();
        if (!lines.isEmpty()) {
            page.paragraph(lines);
        }
    }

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
    private static void addLatencies(Page page, RunData run) {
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

    private static String allocation(ComparisonData comparison) {
        if (comparison.params().containsKey(ModeData.MEMBER_PARAM)) {
            return "";
        }
        String before = Wording.bytes(comparison.baseline().bytesPerOp());
        String after = Wording.bytes(comparison.bytesPerOp());
        AllocationChange change = comparison.details().allocation();
        AllocationChange.Verdict verdict =
                change == null ? comparison.allocationAgainst(NOTABLE_ALLOCATION) : change.verdict();
        return before.equals(after)
                ? after
                : before + " to " + after
                        + (verdict == AllocationChange.Verdict.SAME ? "" : ", " + Parsers.spell(verdict));
    }

    private static List<String> summary(RunData run) {
        Map<String, Long> counts = Stream.concat(
                        run.comparisons().stream()
                                .map(ComparisonData::verdict)
                                .sorted()
                                .map(Parsers::spell),
                        run.unmatched().stream()
                                .map(each -> Parsers.spell(each.reason()))
                                .sorted())
                .collect(Collectors.groupingBy(word -> word, LinkedHashMap::new, Collectors.counting()));
        String tally = counts.entrySet().stream()
                .map(entry -> entry.getValue() + " " + entry.getKey())
                .collect(Collectors.joining(", "));
        if (run.comparisons().isEmpty()) {
            return List.of(tally + (tally.isEmpty() ? "" : ". ") + "No case was judged.");
        }
        return List.of(
                tally + ". Geometric mean: " + Wording.ratio(Interval.around(run.meanRatio(), 0)) + ".",
                "The baseline is old. Times include GC pauses; the threshold is "
                        + Units.percent(run.comparisons().get(0).threshold()) + "; "
                        + (run.comparisons().get(0).pairs() == 0
                                ? "the intervals hold together"
                                : "each end of an interval holds")
                        + " with "
                        + run.setting("confidence").replace("%", "").strip() + "% confidence.");
    }
}
