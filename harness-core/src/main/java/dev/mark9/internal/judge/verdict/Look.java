package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.stats.ErrorSpending;

/** One of the times at which a comparison's pairs are judged. */
public enum Look {
    /** More pairs may follow. */
    EARLY,
    LAST,
    /** The number of pairs was set beforehand. */
    ONLY;

    /** The spending rule takes the variance as known. With an estimate, and a last look whose time depends on the pairs, it errs more often, so some chance is held back. Of resampled slowdowns at the threshold, 3.5% then pass, and 4.6% otherwise. */
    private static final double SPENT = 0.65;

    /** The one-sided alpha of a test of so many pairs, such that all looks together keep to {@code alpha}. */
    double nominalAlpha(double alpha, int firstLook, int pairs) {
        return this == ONLY ? alpha : ErrorSpending.of(SPENT * alpha, firstLook).nominalAlpha(pairs, this == LAST);
    }
}
