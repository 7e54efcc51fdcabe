package dev.mark9.internal.common.data;

import org.jspecify.annotations.Nullable;

/**
 * How the bytes for one operation differ from the baseline's.
 *
 * @param changeBytes the difference, with its interval across forks; null if there were too few
 */
public record AllocationChange(@Nullable Interval changeBytes, AllocationChange.Verdict verdict) {
    /** Where the interval lies against the threshold. */
    public enum Verdict {
        MORE,
        LESS,
        SAME,
        INCONCLUSIVE
    }

    /** Judges a change against a share of the baseline, and against the byte that rare allocations can add. */
    public static AllocationChange of(Interval change, double baseline, double share) {
        double limit = Math.max(1, share * baseline);
        return new AllocationChange(
                change,
                change.low() > limit
                        ? Verdict.MORE
                        : change.high() < -limit
                                ? Verdict.LESS
                                : change.low() >= -limit && change.high() <= limit
                                        ? Verdict.SAME
                                        : Verdict.INCONCLUSIVE);
    }
}
