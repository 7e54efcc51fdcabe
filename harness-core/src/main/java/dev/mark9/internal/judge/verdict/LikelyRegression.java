package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.WorkChange;

/** Tells the comparisons that lack a verdict, but point past the threshold. */
public final class LikelyRegression {
    private static final double WELL_PAST = 0.02;
    private static final double CLEARLY_PAST = 0.1;
    private static final double FAR_PAST = 0.25;

    private LikelyRegression() {}

    /** Whether its interval, its estimate or its work points well past. The less is known of the estimate's error, the further past it has to be. */
    public static boolean is(ComparisonData comparison) {
        Interval ratio = comparison.ratio();
        double threshold = comparison.threshold();
        double past = ratio.value() - 1 - threshold;
        if (!comparison.mayBeSlower()) {
            return false;
        } else if (comparison.pairs() > 0
                && (workPastThreshold(comparison) >= CLEARLY_PAST
                        || (ratio.low() < ratio.high() && ratio.low() > 1 + threshold))) {
            return true;
        } else if (comparison.pairs() == 0 || !comparison.isBounded()) {
            return past > FAR_PAST;
        }
        // An interval reaches about three standard errors to each side.
        double error = (ratio.value() - ratio.low()) / 3;
        return past >= Math.max(Math.max(WELL_PAST, threshold / 2), Math.min(error, CLEARLY_PAST));
    }

    /** Whether it should be timed beyond its budget, for which it is enough that both its time and its work point past. */
    public static boolean deservesMoreTime(ComparisonData comparison) {
        return is(comparison)
                || (comparison.mayBeSlower()
                        && workPastThreshold(comparison) >= WELL_PAST
                        && comparison.ratio().value() > 1 + comparison.threshold());
    }

    /** By how much its counted work has grown beyond the threshold for time; 0 if it has not. */
    private static double workPastThreshold(ComparisonData comparison) {
        WorkChange work = comparison.details().work();
        return work != null && work.isMore() ? Math.max(0, work.ratio() - 1 - comparison.threshold()) : 0;
    }
}
