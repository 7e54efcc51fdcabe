package dev.mark9.internal.common.stats;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/** Location and spread. */
public final class Stats {
    private Stats() {}

    public static double mean(double[] values) {
        return org.apache.commons.math3.stat.StatUtils.mean(values);
    }

    /** The standard deviation with n - 1; zero for one value. */
    public static double sd(double[] values) {
        return Math.sqrt(org.apache.commons.math3.stat.StatUtils.variance(values));
    }

    /** The standard deviation as a share of the mean. */
    public static double cv(double[] values) {
        return sd(values) / mean(values);
    }

    public static double median(double[] values) {
        return quantile(values, 0.5);
    }

    /** The quantile of Hyndman and Fan's type 7, for {@code p} above 0 and up to 1. */
    public static double quantile(double[] values, double p) {
        return new Percentile()
                .withEstimationType(Percentile.EstimationType.R_7)
                .evaluate(values, 100 * p);
    }

    /** The median absolute deviation from the median, unscaled. */
    public static double mad(double[] values) {
        double median = median(values);
        return median(Arrays.stream(values).map(x -> Math.abs(x - median)).toArray());
    }

    /** Tells the values within Tukey's fences, 1.5 interquartile ranges beyond the quartiles, from the outliers. */
    public static DoublePredicate withinFences(double[] values) {
        double q1 = quantile(values, 0.25);
        double q3 = quantile(values, 0.75);
        return x -> x >= q1 - 1.5 * (q3 - q1) && x <= q3 + 1.5 * (q3 - q1);
    }

    /** Half the width of the t interval of a mean, which leaves {@code alpha} outside on both sides together. */
    public static double halfWidth(double[] values, double alpha) {
        return t(values.length - 1, alpha) * sd(values) / Math.sqrt(values.length);
    }

    /** Welch's half-width for the difference between the means of two samples whose variances may differ. */
    public static double welchHalfWidth(double[] first, double[] second, double alpha) {
        double vx = Math.pow(sd(first), 2) / first.length;
        double vy = Math.pow(sd(second), 2) / second.length;
        // Satterthwaite's degrees of freedom.
        double degrees = Math.pow(vx + vy, 2) / (vx * vx / (first.length - 1) + vy * vy / (second.length - 1));
        return Double.isNaN(degrees) ? 0 : t(degrees, alpha) * Math.sqrt(vx + vy);
    }

    /** The two-sided critical value of Student's t. */
    public static double t(double degreesOfFreedom, double alpha) {
        return new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability(1 - alpha / 2);
    }

    /** The two-sided critical value of the normal distribution. */
    public static double z(double alpha) {
        return new NormalDistribution(null, 0, 1).inverseCumulativeProbability(1 - alpha / 2);
    }

    public static <T> double[] of(Collection<T> items, ToDoubleFunction<? super T> value) {
        return items.stream().mapToDouble(value).toArray();
    }
}
