package dev.mark9.internal.common.data;

/**
 * How a fork's level moved once the compiler had first gone idle.
 *
 * @param drift the last quarter's level over the first's, if every quarter moved the same way; otherwise 1
 * @param step the level after a clean step over the level before it; 1 if there was none
 * @param stepSeconds when the step came
 * @param retainedBytes how much the heap left after collections grew, if that was a good share of all allocation
 * @param compiling whether the compiler was at work through much of the measurement
 */
public record ForkTrend(double drift, double step, double stepSeconds, long retainedBytes, boolean compiling) {
    public static final ForkTrend FLAT = new ForkTrend(1, 1, 0, 0, false);
}
