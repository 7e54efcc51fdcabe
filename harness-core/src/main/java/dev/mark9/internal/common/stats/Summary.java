package dev.mark9.internal.common.stats;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * A description of a set of values. Outliers are counted here and dropped nowhere.
 *
 * @param kurtosis not the excess: 3 for a normal distribution
 * @param jarqueBera the statistic, chi-squared with two degrees of freedom if the values are normal
 */
public record Summary(
        int count,
        double mean,
        double sd,
        double median,
        double mad,
        double min,
        double q1,
        double q3,
        double max,
        int outliers,
        double skewness,
        double kurtosis,
        double jarqueBera) {

    /** Describes one or more values. */
    public static Summary of(double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        double mean = Stats.mean(values);
        double sd = Stats.sd(values);
        double m2 = moment(values, mean, 2);
        double m3 = moment(values, mean, 3);
        double m4 = moment(values, mean, 4);
        boolean flat = range.getMin() == range.getMax();
        double excess = flat ? 0 : m4 / (m2 * m2) - 3;
        return new Summary(
                values.length,
                mean,
                sd,
                Stats.median(values),
                Stats.mad(values),
                range.getMin(),
                Stats.quantile(values, 0.25),
                Stats.quantile(values, 0.75),
                range.getMax(),
                (int) Arrays.stream(values)
                        .filter(Stats.withinFences(values).negate())
                        .count(),
                flat ? 0 : m3 / Math.pow(sd, 3),
                flat ? 0 : m4 / Math.pow(sd, 4),
                flat ? 0 : values.length / 6.0 * (m3 * m3 / (m2 * m2 * m2) + excess * excess / 4));
    }

    private static double moment(double[] values, double mean, int order) {
        return Arrays.stream(values).map(x -> Math.pow(x - mean, order)).sum() / values.length;
    }
}
