package dev.mark9.internal.common.data;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** One fork's timings, as a histogram of nanoseconds for one operation, ascending. Empty unless the mode is latency. */
public record Latencies(double[] ns, long[] counts) {
    public static final Latencies NONE = new Latencies(new double[0], new long[0]);

    private static final double[] PERCENTILES = {50, 90, 99, 99.9, 99.99};

    /** The histogram holds whole numbers, and an operation may take a fraction of a nanosecond. */
    private static final double TICKS_PER_NANO = 1000;

    public static Histogram merge(List<Latencies> all) {
        Histogram histogram = new Histogram(3);
        for (Latencies each : all) {
            for (int i = 0; i < each.ns.length; i++) {
                histogram.recordValueWithCount(Math.round(each.ns[i] * TICKS_PER_NANO), each.counts[i]);
            }
        }
        return histogram;
    }

    public static double at(Histogram histogram, double percentile) {
        return histogram.getValueAtPercentile(percentile) / TICKS_PER_NANO;
    }

    /** From {@code p50} to {@code max}, over all the forks' calls; empty if there are none. */
    public static Map<String, Double> percentiles(List<Latencies> all) {
        Map<String, Double> percentiles = new LinkedHashMap<>();
        all.stream().flatMapToDouble(each -> Arrays.stream(each.ns)).max().ifPresent(max -> {
            Histogram histogram = merge(all);
            for (double percentile : PERCENTILES) {
                percentiles.put(
                        "p"
                                + BigDecimal.valueOf(percentile)
                                        .stripTrailingZeros()
                                        .toPlainString(),
                        Math.min(max, at(histogram, percentile)));
            }
            percentiles.put("max", max);
        });
        return percentiles;
    }
}
