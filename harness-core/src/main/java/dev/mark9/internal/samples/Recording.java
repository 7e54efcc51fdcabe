package dev.mark9.internal.samples;

import java.util.List;

/**
 * A fork's turns, and what its pilot made of them.
 *
 * @param measured the turns that count; never empty
 * @param iterations the measured turns again, in parts that weigh the same whatever their calls
 * @param settled the first turn after the compiler first went idle
 * @param quiet the probe's quiet value, or 0
 * @param minCleanNanos how much clean time a figure from a quiet core needs
 */
public record Recording(
        List<Lap> laps,
        List<Lap> measured,
        List<List<Lap>> iterations,
        int settled,
        boolean steady,
        double quiet,
        long minCleanNanos,
        Reading reading) {

    /** A recording in which every call weighs the same. */
    public Recording(
            List<Lap> laps,
            List<Lap> measured,
            int settled,
            boolean steady,
            double quiet,
            long minCleanNanos,
            Reading reading) {
        this(laps, measured, List.of(measured), settled, steady, quiet, minCleanNanos, reading);
    }

    /** How samples become a figure. */
    public enum Reading {
        /** The mean of the clean ones. */
        CLEAN_MEAN,
        /** The least. */
        MINIMUM,
        /** The mean of all, as the clock read them. */
        RAW
    }

    /** A recording whose last turns count, without the probe. */
    public static Recording from(int start, List<Lap> laps, Reading reading) {
        return new Recording(laps, laps.subList(start, laps.size()), start, true, 0, 0, reading);
    }
}
