package dev.mark9.internal.common.data;

/**
 * How a benchmark's time goes with the processor's clock.
 *
 * @param topPaceNs the time of the probe's fixed loop at the clock's top speed: a fork's own, or for a case the run's
 * @param slope 1 for code whose time is in proportion to that loop's, and 0 for code that waits
 * @param slopeError the standard error of the slope; 0 if a fork showed no slope
 * @param topError the relative standard error of a run's top speed; 0 for a fork's
 */
public record ClockFit(double topPaceNs, double slope, double slopeError, double topError) {}
