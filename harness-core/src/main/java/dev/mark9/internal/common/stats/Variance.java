package dev.mark9.internal.common.stats;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.special.Gamma;

/** An estimate of a variance, and the degrees of freedom that it rests on. */
public record Variance(double value, double degrees) {
    public static final Variance UNKNOWN = new Variance(0, 0);

    /** Benchmarks differ too much for the others to count as more than this many observations of one. */
    private static final int MAX_SHARED_DEGREES = 4;

    private static final int MIN_SHARING = 4;

    /** These are slow to work out, and every look at a table asks for the same few again, for each of its rows. */
    private static final Map<Double, Double> LOG_BIASES = new ConcurrentHashMap<>();

    private static final Map<Double, Double> LOG_VARIANCES = new ConcurrentHashMap<>();
    private static final Map<List<Double>, Double> CRITICAL_VALUES = new ConcurrentHashMap<>();

    /**
     * What a table of variances says of any one of them, by Smyth's method of moments. The more alike they are, the more
     * degrees of freedom it is worth.
     */
    static Variance shared(Collection<Variance> table) {
        List<Variance> known = table.stream()
                .filter(each -> each.degrees >= 2 && each.value > 0)
                .toList();
        if (known.size() < MIN_SHARING) {
            return UNKNOWN;
        }
        double[] logs = Stats.of(known, each -> Math.log(each.value) - logBias(each.degrees));
        double excess = Math.pow(Stats.sd(logs), 2) - Stats.mean(Stats.of(known, each -> logVariance(each.degrees)));
        double degrees = MAX_SHARED_DEGREES;
        while (degrees > 0.5 && logVariance(degrees) < excess) {
            degrees -= 0.25;
        }
        return new Variance(Math.exp(Stats.mean(logs) + logBias(degrees)), degrees);
    }

    private static double logBias(double degrees) {
        return LOG_BIASES.computeIfAbsent(degrees / 2, half -> Gamma.digamma(half) - Math.log(half));
    }

    private static double logVariance(double degrees) {
        return LOG_VARIANCES.computeIfAbsent(degrees / 2, Gamma::trigamma);
    }

    /** This, steadied by the table's. The table can raise a variance that is low by luck, but never talks a high one down. */
    public Variance moderated(Variance shared) {
        Variance both = pooled(shared);
        return degrees == 0 ? this : new Variance(Math.max(value, both.value), both.degrees);
    }

    /** What two estimates of one variance say together. */
    private Variance pooled(Variance other) {
        double all = degrees + other.degrees;
        return new Variance((degrees * value + other.degrees * other.value) / all, all);
    }

    /** How far the mean of so many observations may lie to one side of the truth, but for a chance of {@code alpha}. */
    public double bound(int count, double alpha) {
        return degrees == 0
                ? 0
                : Math.sqrt(value / count)
                        * CRITICAL_VALUES.computeIfAbsent(List.of(degrees, alpha), key -> Stats.t(degrees, 2 * alpha));
    }
}
