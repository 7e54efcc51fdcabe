package dev.mark9.internal.estimate;

import dev.mark9.internal.noise.SampleBatch;
import java.util.List;

/**
 * A fork's turns, and what its strategy made of them.
 *
 * @param measured the turns that count; never empty
 * @param iterations the measured turns again, in parts that weigh the same whatever their calls
 * @param settled the first turn after the compiler first went idle
 * @param quiet the probe's quiet value, or 0
 * @param minCleanNanos how much clean time a figure from a quiet core needs
 */
public record ForkSamples(
        List<SampleBatch> batches,
        List<SampleBatch> measured,
        List<List<SampleBatch>> iterations,
        int settled,
        boolean steady,
        double quiet,
        long minCleanNanos,
        Reading reading) {

    /** A recording in which every call weighs the same. */
    public ForkSamples(
            List<SampleBatch> batches,
            List<SampleBatch> measured,
            int settled,
            boolean steady,
            double quiet,
            long minCleanNanos,
            Reading reading) {
        this(batches, measured, List.of(measured), settled, steady, quiet, minCleanNanos, reading);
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
    public static ForkSamples from(int start, List<SampleBatch> batches, Reading reading) {
        return new ForkSamples(batches, batches.subList(start, batches.size()), start, true, 0, 0, reading);
    }
}
