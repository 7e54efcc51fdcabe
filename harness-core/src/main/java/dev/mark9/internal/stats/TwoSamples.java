package dev.mark9.internal.stats;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/** One-sided tests that {@code y} exceeds {@code x} by more than a shift, and the correction for making many. */
public final class TwoSamples {
    /** Above this many values in all, the normal approximation replaces the exact distribution. */
    private static final int EXACT_LIMIT = 60;

    private TwoSamples() {}

    /** Welch's p-value. */
    public static double welch(double[] x, double[] y, double shift) {
        double vx = Math.pow(Stats.sd(x), 2) / x.length;
        double vy = Math.pow(Stats.sd(y), 2) / y.length;
        double excess = Stats.mean(y) - Stats.mean(x) - shift;
        if (vx + vy == 0) {
            return excess > 0 ? 0 : 1;
        }
        return new TDistribution(null, welchDegrees(vx, x.length, vy, y.length))
                .cumulativeProbability(-excess / Math.sqrt(vx + vy));
    }

    /** Satterthwaite's degrees of freedom, from each mean's variance and count. */
    public static double welchDegrees(double vx, int nx, double vy, int ny) {
        return vx + vy == 0 ? nx + ny - 2 : Math.pow(vx + vy, 2) / (vx * vx / (nx - 1) + vy * vy / (ny - 1));
    }

    /** Mann and Whitney's p-value, on midranks. */
    public static double mannWhitney(double[] x, double[] y, double shift) {
        double[] ranks = new NaturalRanking()
                .rank(DoubleStream.concat(Arrays.stream(y), Arrays.stream(x).map(value -> value + shift))
                        .toArray());
        int n = ranks.length;
        double observed = Arrays.stream(ranks, 0, y.length).sum();
        if (n > EXACT_LIMIT) {
            double sd = Stats.sd(ranks) * Math.sqrt((double) x.length * y.length / n);
            double excess = observed - y.length * (n + 1) / 2.0 - 0.5;
            return sd == 0 ? 1 : new NormalDistribution(null, 0, 1).cumulativeProbability(-excess / sd);
        }
        // ways[k][s]: the subsets of k ranks whose doubled sum is s. Doubling makes midranks whole.
        double[][] ways = new double[y.length + 1][n * (n + 1) + 1];
        ways[0][0] = 1;
        for (double rank : ranks) {
            int doubled = (int) Math.round(2 * rank);
            for (int k = y.length; k > 0; k--) {
                for (int s = doubled; s < ways[k].length; s++) {
                    ways[k][s] += ways[k - 1][s - doubled];
                }
            }
        }
        double[] sums = ways[y.length];
        return Arrays.stream(sums, (int) Math.round(2 * observed), sums.length).sum()
                / Arrays.stream(sums).sum();
    }

    /** Holm's adjusted p-values, in the order given. */
    public static double[] holm(double[] p) {
        List<Integer> ascending = IntStream.range(0, p.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> p[i]))
                .toList();
        double[] adjusted = new double[p.length];
        double floor = 0;
        for (int rank = 0; rank < p.length; rank++) {
            int i = ascending.get(rank);
            floor = Math.max(floor, Math.min(1, (p.length - rank) * p[i]));
            adjusted[i] = floor;
        }
        return adjusted;
    }
}
