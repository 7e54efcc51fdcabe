package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.result.Verdict;
import java.util.Arrays;

/** The ratio of two means, with an interval that is symmetric on a log scale. */
public final class Ratios {
    private Ratios() {}

    /** From figures that were measured apart: Welch's interval. */
    public static Interval unpaired(double[] before, double[] after, double alpha) {
        double ratio = Stats.mean(after) / Stats.mean(before);
        if (before.length < 2 || after.length < 2) {
            return Interval.around(ratio, 0);
        }
        return Interval.around(ratio, Stats.welchHalfWidth(relative(before), relative(after), alpha));
    }

    private static double[] relative(double[] values) {
        double mean = Stats.mean(values);
        return Arrays.stream(values).map(value -> value / mean).toArray();
    }

    public static Verdict verdict(Interval ratio, double threshold) {
        double high = 1 + threshold;
        if (ratio.low() > high) {
            return Verdict.SLOWER;
        } else if (ratio.high() < 1 / high) {
            return Verdict.FASTER;
        }
        return ratio.low() >= 1 / high && ratio.high() <= high ? Verdict.SAME : Verdict.INCONCLUSIVE;
    }
}
