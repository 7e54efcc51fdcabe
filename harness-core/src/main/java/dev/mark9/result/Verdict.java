package dev.mark9.result;

/** What a comparison found, against a threshold. */
public enum Verdict {
    /** The whole interval is above the threshold. */
    SLOWER,
    /** The whole interval is below the threshold's reciprocal. */
    FASTER,
    /** The whole interval is within the threshold. */
    SAME,
    /** The evidence allows more than one of the others. */
    INCONCLUSIVE
}
