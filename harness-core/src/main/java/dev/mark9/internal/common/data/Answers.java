package dev.mark9.internal.common.data;

/** Whether two sides, or two rivals, return and consume the same values. */
public enum Answers {
    SAME,
    /** Each repeats its own, and they differ. */
    DIFFERENT,
    /** They depend on the clock or on chance, cannot be compared, or were not looked at. */
    UNKNOWN
}
