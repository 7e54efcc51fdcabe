package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.GrowthData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The inputs on which work grows too fast. */
final class GrowthReport {
    private GrowthReport() {}

    /** Each with its test. */
    static void addTo(Page page, RunData run) {
        for (Finding finding : run.grown()) {
            GrowthData growth = Objects.requireNonNull(finding.growth());
            page.add(new Page.Verbatim(
                    sentence(finding),
                    "The input is grown from that of " + Labels.visible(Labels.brief(finding.benchmark()))
                            + ". In that test's class, this "
                            + (growth.oldExponent() == null
                                    ? "test fails until the growth is linear"
                                    : "test fails until the growth is as it was")
                            + ":\n\n"
                            + growth.test()));
        }
    }

    /** What a search with no old side has come to. */
    static String headline(RunData run) {
        return run.grown().isEmpty()
                ? "No place was found whose work grows faster than its input."
                : "In " + Units.count(run.grown().size(), "place") + ", work grows faster than the input.";
    }

    static String sentence(Finding finding) {
        GrowthData growth = Objects.requireNonNull(finding.growth());
        return Labels.visible(growth.input() + " " + growth.claim()
                + (finding.method().isEmpty()
                        ? ""
                        : ", at " + WorkTables.place(finding.method(), finding.file(), finding.line()))
                + "." + time(growth));
    }

    private static String time(GrowthData growth) {
        GrowthData.Timed timed = growth.timed();
        if (timed == null) {
            return "";
        }
        String size = growth.unit().equals(GrowthData.CHARACTERS)
                ? Units.bytes((double) timed.size())
                : growth.test().isEmpty() || growth.unit().equals("n")
                        ? growth.unit() + "=" + timed.size()
                        : WorkTables.count((double) timed.size()) + " " + growth.unit();
        String now = growth.isFault()
                ? "it fails"
                : (timed.ending() == GrowthData.Ending.NOT_IN_TIME ? "over " : "") + Units.time(timed.newNs(), 2);
        return " For " + size + ": " + (growth.oldExponent() == null ? "" : Units.time(timed.oldNs(), 2) + ", now ")
                + now + ".";
    }

    /** The HTML page's charts: each side's work by size. */
    static List<Map<String, Object>> charts(RunData run) {
        return run.grown().stream()
                .map(finding -> Objects.requireNonNull(finding.growth()))
                .filter(growth -> growth.sizes().size() > 1)
                .map(growth -> Map.<String, Object>of(
                        "title",
                        growth.input(),
                        "parameter",
                        growth.unit(),
                        "work",
                        true,
                        "series",
                        Stream.of(
                                        line("old", growth.sizes(), growth.oldWork()),
                                        line(
                                                growth.oldWork().isEmpty() ? "work" : "new",
                                                growth.sizes(),
                                                growth.newWork()))
                                .flatMap(Optional::stream)
                                .toList()))
                .toList();
    }

    private static Optional<Map<String, Object>> line(String name, List<Long> sizes, List<Long> work) {
        return Optional.of(Map.<String, Object>of(
                        "name",
                        name,
                        "x",
                        sizes,
                        "y",
                        work.stream()
                                .map(each -> Math.max(1.0, (double) each))
                                .map(each -> new Interval(each, each, each))
                                .toList()))
                .filter(any -> !work.isEmpty());
    }
}
