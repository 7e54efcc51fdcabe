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

    /**
     * The least of several times, since a disturbance only adds to one. The older is always taken again: it is brief, so at first its code is
     * hardly compiled. The newer is slow, and is taken again only while the two contradict the counts.
     */
    public Timings retried(DoubleSupplier timeOlder, DoubleSupplier timeNewer) {
        Timings least = this;
        for (int retry = 0; retry < RETRIES; retry++) {
            least = new Timings(
                    Math.min(least.older, timeOlder.getAsDouble()),
                    least.isSlower() ? least.newer : Math.min(least.newer, timeNewer.getAsDouble()));
        }
        return least;
    }
}
