package dev.mark9.internal.common.data;

/**
 * How a benchmark's time goes with the processor's clock.
 *
 * @param fastestPaceNs the time of the probe's fixed loop at the fastest clock that was seen
 * @param slope 1 for code whose time is in proportion to that loop's, and 0 for code that waits
 * @param slopeError the standard error of the slope
 */
public record ClockFit(double fastestPaceNs, double slope, double slopeError) {}
