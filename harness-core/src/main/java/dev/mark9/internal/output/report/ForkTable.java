package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.stats.Summary;
import dev.mark9.internal.judge.noise.CaseNoise;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Each fork of one case, so that steady states can be compared across launches. */
final class ForkTable {
    private ForkTable() {}

    static void addTo(Page page, CaseData result) {
        List<Page.Row> rows = new ArrayList<>();
        for (int i = 0; i < result.forks().size(); i++) {
            ForkData fork = result.forks().get(i);
            Summary summary = fork.distribution().summary();
            String discards = fork.taints().discards().entrySet().stream()
                    .filter(entry -> entry.getValue() > 0)
                    .map(entry -> entry.getKey() + " " + entry.getValue())
                    .collect(Collectors.joining(", "));
            List<String> cells =
                    new ArrayList<>(List.of((i + 1) + (result.usedForks().contains(i) ? "" : " (not used)")));
            cells.add(Units.time(result.choice().time(fork), 4));
            cells.add(Units.time(summary.mean(), 4));
            DoubleStream.of(summary.sd(), summary.median(), summary.mad(), summary.min(), summary.max())
                    .forEach(nanos -> cells.add(Units.time(nanos)));
            cells.add(Units.fixed(fork.progress().warmupSeconds(), 2) + " s");
            cells.add((new CaseNoise(result).knowsClean()
                            ? Long.toString(fork.counts().cleanSamples())
                            : "?") + "/" + fork.counts().samples());
            cells.add(Long.toString(fork.counts().gcCount()));
            cells.add(Optional.ofNullable(fork.progress().stopReason())
                    .map(Parsers::spell)
                    .orElse(""));
            cells.add(discards);
            rows.add(new Page.Row(cells, Page.Tone.PLAIN));
        }
        page.hints(List.of(result.label() + ", " + Units.fixed(result.elapsedSeconds(), 1) + " s"
                + Optional.ofNullable(result.stopReason())
                        .map(reason ->
                                ". It stopped because " + reason.explanation + " (" + Parsers.spell(reason) + ").")
                        .orElse("")));
        page.add(new Page.Table(
                List.of(
                        "fork",
                        "time/op",
                        "mean",
                        "sd",
                        "median",
                        "MAD",
                        "min",
                        "max",
                        "warm-up",
                        "clean",
                        "GCs",
                        "stopped",
                        "discarded"),
                1,
                true,
                rows));
        page.hints(result.forks().stream()
                .flatMap(fork -> Stream.ofNullable(fork.progress().stopReason()))
                .distinct()
                .map(reason -> Parsers.spell(reason) + ": " + reason.explanation + ".")
                .toList());
    }

    /** The rest of each fork's statistics. */
    static void addShapes(Page page, CaseData result) {
        List<Page.Row> rows = new ArrayList<>();
        for (ForkData fork : result.forks()) {
            Summary summary = fork.distribution().summary();
            rows.add(new Page.Row(
                    List.of(
                            Integer.toString(rows.size() + 1),
                            Units.time(summary.q1()),
                            Units.time(summary.q3()),
                            Integer.toString(summary.outliers()),
                            Units.fixed(summary.skewness(), 2),
                            Units.fixed(summary.kurtosis(), 2),
                            Units.large(summary.jarqueBera(), 3),
                            Units.fixed(fork.distribution().mvalue(), 2),
                            Units.time(fork.times().rawNs()),
                            Wording.bytes(fork.times().bytesPerOp()),
                            Long.toString(fork.counts().callsPerSample())),
                    Page.Tone.PLAIN));
        }
        page.add(new Page.Table(
                List.of(
                        "fork",
                        "q1",
                        "q3",
                        "outliers",
                        "skewness",
                        "kurtosis",
                        "Jarque-Bera",
                        "mvalue",
                        "raw",
                        "alloc/op",
                        "calls/sample"),
                1,
                false,
                rows));
    }
}
