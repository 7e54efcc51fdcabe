package dev.mark9.internal.output.report;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Latencies;
import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.common.settings.Parsers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** What the HTML page shows of a run. */
final class HtmlModel {
    private static final int LATENCY_POINTS_PER_DECADE = 8;

    private HtmlModel() {}

    static Map<String, Object> of(RunData run, List<String> heading) {
        BaselineIndex baselines = new BaselineIndex(run);
        Ranks ranks = new Ranks(run);
        Page scaling = new Page();
        ScalingTable.addTo(scaling, run);
        Page counters = new Page();
        DirtyTable.addTo(counters, run);
        SecondaryTables.addCounters(counters, run);
        UnaryOperator<String> names = run.names();
        List<String> notes = new ArrayList<>(heading);
        notes.addAll(new ChangeReport(run).notes());
        run.unmatched()
                .forEach(each -> notes.add(Labels.of(each.benchmark(), each.params(), "") + ": "
                        + Parsers.spell(each.reason()) + ", so not compared."));
        return Map.of(
                "heading",
                notes,
                "tone",
                Layout.of(run).hasSides() ? Headline.tone(run) : Page.Tone.PLAIN,
                "headline",
                Layout.of(run).headline(run),
                "cases",
                run.results().stream()
                        .map(result -> overview(
                                names, result, baselines, ranks, run.run().caller()))
                        .toList(),
                "comparisons",
                ComparisonModel.of(run),
                "sweeps",
                Stream.concat(GrowthReport.charts(run).stream(), SweepCharts.of(run).stream())
                        .toList(),
                "counters",
                HtmlFormat.blocks(counters),
                "scaling",
                HtmlFormat.blocks(scaling),
                "environment",
                HtmlFormat.blocks(environment(run)));
    }

    private static Map<String, Object> overview(
            UnaryOperator<String> names, CaseData result, BaselineIndex baselines, Ranks ranks, Caller caller) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("name", Labels.of(names.apply(result.benchmark()), result.params(), result.variant()));
        row.put("label", result.label());
        row.put(
                "flags",
                result.ok()
                        ? result.warnings().stream()
                                .map(WarningData::id)
                                .distinct()
                                .toList()
                        : List.of("failed"));
        row.put("standing", baselines.words(result));
        row.put("rank", ranks.of(result));
        baselines
                .comparison(result)
                .ifPresent(each -> row.putAll(
                        Map.of("verdict", each.verdict(), "ratio", each.ratio().value())));
        if (result.ok()) {
            row.putAll(Map.of(
                    "ns",
                    result.time(),
                    "interval",
                    interval(result),
                    "figure",
                    result.headline()
                            + (result.mode().threads() > 1
                                    ? ", " + result.mode().threads() + " threads"
                                    : "")
                            + (result.mode().is(Mode.TIME) || result.mode().is(Mode.THROUGHPUT)
                                    ? ""
                                    : ", " + result.mode().label()),
                    "withGcNs",
                    result.withGc(),
                    "withGc",
                    Units.figure(result.withGc(), result.mode(), 3),
                    "bytes",
                    Objects.requireNonNullElse(result.bytesPerOp(), 0.0),
                    "alloc",
                    Wording.bytes(result.bytesPerOp())));
        }
        row.put("detail", HtmlFormat.packed(detail(result, caller)));
        return row;
    }

    private static Map<String, Object> detail(CaseData result, Caller caller) {
        Page notes = new Page(caller);
        result.warnings().forEach(note -> notes.hints(List.of(note.id() + ": " + note.message(), note.remedy())));
        Optional.ofNullable(result.failure())
                .ifPresent(failure -> notes.add(new Page.Verbatim("It failed", failure.toString())));
        Page tables = new Page(caller);
        if (result.ok()) {
            MetricTable.addTo(tables, List.of(result));
            ForkTable.addTo(tables, result);
            ForkTable.addShapes(tables, result);
        }
        for (Profile profile : result.profiles()) {
            tables.add(new Page.Verbatim("Profile: " + profile.kind() + " " + profile.file(), profile.text()));
            ProfileTables.addRankings(tables, profile);
        }
        return Map.of(
                "notes",
                HtmlFormat.blocks(notes),
                "tables",
                HtmlFormat.blocks(tables),
                "forks",
                result.forks().stream()
                        .map(fork -> Map.of(
                                "timeline",
                                fork.timeline(),
                                "binNs",
                                fork.distribution().binNs(),
                                "binCounts",
                                fork.distribution().binCounts()))
                        .toList(),
                "used",
                result.usedForks(),
                "latency",
                latency(result),
                "stacks",
                result.profiles().stream()
                        .map(Profile::stacks)
                        .filter(stacks -> !stacks.isEmpty())
                        .toList());
    }

    /** Pairs of how many nines a percentile has and its time, as far as the count of calls reaches. */
    private static List<double[]> latency(CaseData result) {
        if (result.latencyNs().isEmpty()) {
            return List.of();
        }
        Histogram histogram =
                Latencies.merge(result.forks().stream().map(ForkData::latencies).toList());
        return IntStream.rangeClosed(0, (int)
                        Math.ceil(LATENCY_POINTS_PER_DECADE * Math.log10((double) histogram.getTotalCount() + 1)))
                .mapToDouble(i -> (double) i / LATENCY_POINTS_PER_DECADE)
                .mapToObj(nines -> new double[] {nines, Latencies.at(histogram, 100 * (1 - Math.pow(10, -nines)))})
                .toList();
    }

    /** In the unit of the figure beside it, the smaller end first. */
    private static String interval(CaseData result) {
        Interval time = result.time();
        if (Wording.isTooWide(time) || time.low() == time.high()) {
            return "";
        }
        boolean inverse = result.mode().is(Mode.THROUGHPUT);
        return Units.figure(inverse ? time.high() : time.low(), result.mode(), 3) + " to "
                + Units.figure(inverse ? time.low() : time.high(), result.mode(), 3);
    }

    private static Page environment(RunData run) {
        Page page = new Page();
        RunInfo info = run.run();
        page.paragraph(Stream.of(
                        "Started " + info.startedAt(),
                        "Commit " + info.commit(),
                        "Label " + info.label(),
                        "Mark9 " + info.mark9Version())
                .filter(line -> !line.endsWith(" "))
                .toList());
        for (Map<String, String> facets :
                run.environments().stream().map(Environments::facets).distinct().toList()) {
            page.add(new Page.Table(
                    List.of("environment", ""),
                    2,
                    false,
                    facets.entrySet().stream()
                            .map(facet -> new Page.Row(List.of(facet.getKey(), facet.getValue()), Page.Tone.PLAIN))
                            .toList()));
        }
        if (info.caller() == Caller.CLI && !run.ofTasks() && !info.arguments().isEmpty()) {
            page.add(new Page.Verbatim(
                    "To run it again",
                    Shell.line(Stream.concat(Stream.of("mark9", info.command()), info.arguments().stream())
                            .toList())));
        }
        return page;
    }
}
