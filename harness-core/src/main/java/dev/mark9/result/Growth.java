package dev.mark9.result;

/** A law of growth, from the slowest to the fastest. */
public enum Growth {
    /** 1. */
    CONSTANT,
    /** log n. */
    LOGARITHMIC,
    /** n. */
    LINEAR,
    /** n log n. */
    N_LOG_N,
    /** n². */
    QUADRATIC,
    /** n³. */
    CUBIC
}
