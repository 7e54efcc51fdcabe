package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.scaling.Sweep;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The HTML page's charts of cases that differ in one number: time by size, latency by rate, and throughput by threads. */
final class SweepCharts {
    private SweepCharts() {}

    static List<Map<String, Object>> of(RunData run) {
        return Sweep.charts(run).entrySet().stream()
                .map(chart -> {
                    String parameter = chart.getValue().get(0).parameter();
                    return Map.<String, Object>of(
                            "title",
                            chart.getKey(),
                            "parameter",
                            parameter,
                            "throughput",
                            parameter.equals(ModeData.THREADS_PARAM),
                            "series",
                            chart.getValue().stream()
                                    .flatMap(SweepCharts::series)
                                    .toList());
                })
                .toList();
    }

    private static Stream<Map<String, Object>> series(Sweep sweep) {
        return switch (sweep.parameter()) {
            case ModeData.RATE_PARAM ->
                Stream.of("p50", "p99", "p99.9")
                        .map(name -> line(sweep, " " + name, result -> {
                            double nanos = result.latencyNs().getOrDefault(name, result.raw());
                            return new Interval(nanos, nanos, nanos);
                        }));
            case ModeData.THREADS_PARAM ->
                Stream.of(line(sweep, "", result -> {
                    double second = 1e9 * result.mode().threads();
                    return new Interval(
                            second / result.time().value(),
                            second / result.time().high(),
                            second / result.time().low());
                }));
            default ->
                Stream.of(
                        line(sweep, sweep.fit().map(fit -> ": " + fit.verdict()).orElse(""), CaseData::time));
        };
    }

    private static Map<String, Object> line(Sweep sweep, String suffix, Function<CaseData, Interval> figure) {
        return Map.of(
                "name",
                sweep.label() + suffix,
                "x",
                Stats.of(sweep.cases(), sweep::size),
                "y",
                sweep.cases().stream().map(figure).toList());
    }
}
