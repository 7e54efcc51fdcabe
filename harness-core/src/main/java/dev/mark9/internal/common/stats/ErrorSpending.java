package dev.mark9.internal.common.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;

/**
 * Lan and DeMets's rule for a one-sided test that looks at its data after every observation. Each look may spend a part of
 * the chance of error, and the last one, whenever it comes, spends what is left. The bounds come from following the
 * distribution of the running sum, among the paths that no earlier look has stopped.
 */
public final class ErrorSpending {
    /** What the looks before the last may spend together, however many they are. */
    private static final double EARLY_SHARE = 0.85;

    /** The grid's step and the reach of one observation on it, in standard deviations. */
    private static final double STEP = 0.125;

    private static final int REACH = 64;
    private static final NormalDistribution NORMAL = new NormalDistribution(null, 0, 1);
    private static final double[] KERNEL = IntStream.rangeClosed(-REACH, REACH)
            .mapToDouble(i -> NORMAL.density(i * STEP) * STEP)
            .toArray();

    private static final Map<Key, ErrorSpending> KNOWN = new ConcurrentHashMap<>();

    private final double alpha;
    private final int firstLook;
    private final List<Alphas> alphas = new ArrayList<>();

    /** The chance of each sum, from the highest down. */
    private double[] paths = {1};

    private int highest;

    private record Key(double alpha, int firstLook) {}

    private record Alphas(double early, double last) {}

    private ErrorSpending(Key key) {
        alpha = key.alpha;
        firstLook = key.firstLook;
    }

    /**
     * The rule for a chance of error.
     *
     * @param firstLook the fewest observations on which a test may end
     */
    public static ErrorSpending of(double alpha, int firstLook) {
        return KNOWN.computeIfAbsent(new Key(alpha, firstLook), ErrorSpending::new);
    }

    /** The one-sided alpha at which to test so many observations. */
    public synchronized double nominalAlpha(int count, boolean last) {
        int look = Math.max(count, firstLook);
        while (alphas.size() < look) {
            advance(alphas.size() + 1);
        }
        return last ? alphas.get(look - 1).last : alphas.get(look - 1).early;
    }

    /** Observations are dear and most tests end within a few looks, so those get most of the chance. */
    private double spentBy(int count) {
        return count < firstLook ? 0 : EARLY_SHARE * alpha * (1 - (firstLook - 1.0) / count);
    }

    private void advance(int count) {
        double[] next = new double[paths.length + 2 * REACH];
        for (int i = 0; i < paths.length; i++) {
            for (int k = 0; k < KERNEL.length; k++) {
                next[i + k] += paths[i] * KERNEL[k];
            }
        }
        highest += REACH;
        double last = nominal(cut(next.clone(), alpha - spentBy(count - 1)), count);
        alphas.add(new Alphas(nominal(cut(next, spentBy(count) - spentBy(count - 1)), count), last));
        // No path lies further below zero than this.
        paths = Arrays.copyOf(next, Math.min(next.length, highest + (int) (REACH * Math.sqrt(count))));
        int stopped = 0;
        while (paths[stopped] == 0) {
            stopped++;
        }
        paths = Arrays.copyOfRange(paths, stopped, paths.length);
        highest -= stopped;
    }

    /** Takes this much chance from the highest sums, and returns the bound above which it lay. */
    private double cut(double[] sums, double chance) {
        double left = chance;
        int i = 0;
        for (; sums[i] < left; i++) {
            left -= sums[i];
            sums[i] = 0;
        }
        double share = left == 0 ? 0 : left / sums[i];
        sums[i] -= left;
        return (highest - i + 0.5 - share) * STEP;
    }

    private static double nominal(double sum, int count) {
        return NORMAL.cumulativeProbability(-sum / Math.sqrt(count));
    }
}
