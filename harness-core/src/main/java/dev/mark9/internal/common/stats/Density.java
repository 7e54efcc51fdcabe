package dev.mark9.internal.common.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The shape of a distribution. */
public final class Density {
    private static final int GRID = 128;
    /** A peak must rise this share of the tallest above the valley that parts it from a taller one. */
    private static final double PROMINENCE = 0.2;

    private Density() {}

    /** A local maximum of the density, and the share of the values nearer to it than to any other. */
    public record Peak(double value, double share) {}

    /** A Gaussian kernel estimate at each of the given points. */
    public static double[] estimate(double[] values, double bandwidth, double[] points) {
        double scale = 1 / (values.length * bandwidth * Math.sqrt(2 * Math.PI));
        double[] density = new double[points.length];
        for (int i = 0; i < points.length; i++) {
            for (double value : values) {
                double z = (points[i] - value) / bandwidth;
                density[i] += Math.abs(z) > 6 ? 0 : scale * Math.exp(-z * z / 2);
            }
        }
        return density;
    }

    /** Silverman's rule of thumb. */
    public static double bandwidth(double[] values) {
        double sd = Stats.sd(values);
        double iqr = Stats.quantile(values, 0.75) - Stats.quantile(values, 0.25);
        return 0.9 * (iqr > 0 ? Math.min(sd, iqr / 1.34) : sd) * Math.pow(values.length, -0.2);
    }

    /** Gregg's mvalue, as Akinshin computes it: 2 for one mode, 4 for two of equal height. */
    public static double mvalue(double[] values) {
        double[] kept = Arrays.stream(values)
                .filter(Stats.withinFences(values))
                .sorted()
                .toArray();
        double width = 3.5 * Stats.sd(kept) / (2 * Math.cbrt(kept.length));
        if (kept[0] == kept[kept.length - 1]) {
            return 2;
        }
        int[] bins = new int[(int) ((kept[kept.length - 1] - kept[0]) / width) + 3];
        for (double value : kept) {
            bins[1 + (int) ((value - kept[0]) / width)]++;
        }
        double travel = 0;
        for (int i = 1; i < bins.length; i++) {
            travel += Math.abs(bins[i] - bins[i - 1]);
        }
        return travel / Arrays.stream(bins).max().orElseThrow();
    }

    /**
     * The prominent peaks of positive values, in ascending order.
     *
     * @param resolution the least bandwidth, as a share of the value, so that thousands of samples do not resolve
     *     differences too small to matter
     */
    public static List<Peak> peaks(double[] values, double resolution) {
        double[] logs = Arrays.stream(values).map(Math::log).toArray();
        double bandwidth = Math.max(resolution, bandwidth(logs));
        double from = Stats.quantile(logs, 0.01) - 2 * bandwidth;
        double step = (Stats.quantile(logs, 0.99) + 2 * bandwidth - from) / (GRID - 1);
        double[] grid =
                IntStream.range(0, GRID).mapToDouble(i -> from + i * step).toArray();
        double[] density = estimate(logs, Math.max(bandwidth, step), grid);
        double rise = PROMINENCE * Arrays.stream(density).max().orElseThrow();
        List<Double> tops = new ArrayList<>();
        boolean climbing = true;
        int turn = 0;
        for (int i = 1; i < GRID; i++) {
            if (climbing ? density[i] > density[turn] : density[i] < density[turn]) {
                turn = i;
            } else if (Math.abs(density[i] - density[turn]) >= rise) {
                if (climbing) {
                    tops.add(grid[turn]);
                }
                climbing = !climbing;
                turn = i;
            }
        }
        if (climbing) {
            tops.add(grid[turn]);
        }
        List<Peak> peaks = new ArrayList<>();
        for (int i = 0; i < tops.size(); i++) {
            double low = i == 0 ? Double.NEGATIVE_INFINITY : (tops.get(i - 1) + tops.get(i)) / 2;
            double high = i == tops.size() - 1 ? Double.POSITIVE_INFINITY : (tops.get(i) + tops.get(i + 1)) / 2;
            long near = Arrays.stream(logs).filter(x -> x >= low && x < high).count();
            peaks.add(new Peak(Math.exp(tops.get(i)), (double) near / logs.length));
        }
        return peaks;
    }
}
