package dev.mark9.internal.judge.growth;

import java.util.function.DoubleSupplier;

/**
 * The times of a grown input, which must bear out its counts.
 *
 * @param older the old side's, or with one side that of half the input
 */
public record Timings(double older, double newer) {
    /** Between the 2 of a doubled linear input and the 4 of a quadratic one. */
    private static final double SLOWER = 2.5;

    private static final int RETRIES = 4;

    public boolean isSlower() {
        return newer >= SLOWER * older;
    }

    /** Takes both again while they contradict the counts, so that one disturbed time loses no finding. A disturbance only adds time, so the least stands. */
    public Timings retried(DoubleSupplier timeOlder, DoubleSupplier timeNewer) {
        Timings least = this;
        for (int retry = 0; retry < RETRIES && !least.isSlower(); retry++) {
            least = new Timings(
                    Math.min(least.older, timeOlder.getAsDouble()), Math.min(least.newer, timeNewer.getAsDouble()));
        }
        return least;
    }
}
