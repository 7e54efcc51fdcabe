package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.result.Verdict;
import java.util.Arrays;

/** The ratio of two means, with an interval that is symmetric on a log scale. */
public final class Ratios {
    /** Code that shares one JVM shares its layout and profiles, which can be worth this much, unseen. */
    private static final double ONE_JVM_ALLOWANCE = 1.15;

    private Ratios() {}

    /** The least difference that counts, given whether the evidence is all from one JVM. */
    static double threshold(Settings settings, CaseId id, boolean oneJvm) {
        double asked = new Thresholds(settings).of(id);
        return oneJvm ? (1 + asked) * ONE_JVM_ALLOWANCE - 1 : asked;
    }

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
