package dev.mark9.internal.judge.estimate;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.judge.noise.Contention;
import dev.mark9.internal.judge.noise.QuietFilter;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.List;

/**
 * A fork's turns, and what its strategy made of them.
 *
 * @param iterations the turns that count, in parts that weigh the same whatever their calls; never empty
 * @param settled the first turn after the compiler first went idle
 * @param minCleanNanos how much clean time a figure from a quiet core needs
 */
public record ForkSamples(
        List<SampleBatch> batches,
        List<List<SampleBatch>> iterations,
        int settled,
        boolean steady,
        StopReason stopReason,
        QuietFilter quiet,
        long minCleanNanos,
        Reading reading) {
    /** How samples become a figure. */
    public enum Reading {
        /** The mean of the clean ones. */
        CLEAN_MEAN,
        /** The least. */
        MINIMUM,
        /** The mean of all, as the clock read them. */
        RAW,
        /** The same for the windows of several threads, without those that other processes disturbed. */
        WINDOWS
    }

    /** The samples of a fixed procedure: its turns from {@code start} on count, and the probe is not used. */
    public static ForkSamples from(int start, List<SampleBatch> batches, Reading reading) {
        return new ForkSamples(
                batches,
                List.of(batches.subList(start, batches.size())),
                start,
                true,
                StopReason.METHOD,
                QuietFilter.NONE,
                0,
                reading);
    }

    public List<SampleBatch> measured() {
        return iterations.stream().flatMap(List::stream).toList();
    }

    /** The calls before the first that counts. */
    public long warmupCalls() {
        SampleBatch first = iterations.get(0).get(0);
        return first.endCalls() - SampleBatch.sum(first.samples(), Sample::calls);
    }

    /** The same, read without the probe. */
    public ForkSamples read(Reading other) {
        return new ForkSamples(batches, iterations, settled, steady, stopReason, QuietFilter.NONE, 0, other);
    }

    /** The turns of an iteration that its figure comes from. */
    List<SampleBatch> counted(List<SampleBatch> iteration) {
        List<SampleBatch> undisturbed = reading == Reading.WINDOWS ? Contention.undisturbed(iteration) : iteration;
        return undisturbed.size() >= Contention.MIN_WINDOWS ? undisturbed : iteration;
    }
}
