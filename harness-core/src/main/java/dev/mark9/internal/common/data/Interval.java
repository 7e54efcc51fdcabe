package dev.mark9.internal.common.data;

import dev.mark9.internal.common.stats.Stats;
import dev.mark9.result.Estimate;

/** A figure and its confidence interval. */
public record Interval(double value, double low, double high) implements Estimate {

    /** An interval that reaches a factor of {@code exp(logHalfWidth)} to each side, and so is never negative. */
    public static Interval around(double value, double logHalfWidth) {
        // Capped so that the ends stay finite, which JSON requires.
        double factor = Math.exp(Math.min(logHalfWidth, 20));
        return new Interval(value, value / factor, value * factor);
    }

    /** The mean of positive values, with Student's interval if there are several. */
    public static Interval ofMean(double[] values, double alpha) {
        double mean = Stats.mean(values);
        return around(mean, values.length > 1 ? Stats.halfWidth(values, alpha) / mean : 0);
    }

    /** Half the width, as a share of the value. */
    public double relativeError() {
        return value == 0 ? 0 : (high - low) / 2 / value;
    }

    public Interval widen(double factor) {
        return new Interval(value, low / factor, high * factor);
    }
}
