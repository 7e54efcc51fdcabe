package dev.mark9.internal.common.stats;

import java.util.Arrays;
import java.util.Optional;

/**
 * A place where a series moves to another level.
 *
 * @param index the first value at the new level
 * @param explained the share of the series' variance that the two levels account for: near 1 for a clean step, and
 *     0.75 for an even slope
 * @param t the difference of the levels over its standard error
 */
public record ChangePoint(int index, double explained, double t) {

    /** The split with the least squared error that leaves {@code minSide} values on each side. */
    public static Optional<ChangePoint> best(double[] series, int minSide) {
        return best(series, minSide, minSide);
    }

    /** Likewise, with a least count for each side. */
    public static Optional<ChangePoint> best(double[] series, int minBefore, int minAfter) {
        int n = series.length;
        if (n < minBefore + minAfter) {
            return Optional.empty();
        }
        double mean = Stats.mean(series);
        double total = Arrays.stream(series).map(x -> (x - mean) * (x - mean)).sum();
        double sum = 0;
        double bestGain = 0;
        int bestIndex = -1;
        for (int i = 1; i <= n - minAfter; i++) {
            sum += series[i - 1] - mean;
            double gain = sum * sum * n / ((double) i * (n - i));
            if (i >= minBefore && gain > bestGain) {
                bestGain = gain;
                bestIndex = i;
            }
        }
        if (bestIndex < 0) {
            return Optional.empty();
        }
        double residual = Math.max(total - bestGain, total * 1e-12) / Math.max(1, n - 2);
        return Optional.of(new ChangePoint(bestIndex, bestGain / total, Math.sqrt(bestGain / residual)));
    }
}
