package dev.mark9.internal.judge.noise;

import dev.mark9.internal.fork.worker.protocol.Load;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What competed with a fork's threads, where that cannot be told sample by sample. */
public final class Contention {
    /** The machine's totals move in steps of 10 ms. */
    private static final long ROUNDING_NANOS = 20_000_000;

    /** Between its turns a fork's idle threads use well under 1% of a core. */
    private static final double BACKGROUND_SHARE = 0.1;

    /** A window is disturbed if its threads waited this share of their time, and other processes ran for as long. */
    private static final double DISTURBED_SHARE = 0.1;

    /** The fewest undisturbed windows that a figure is made from. */
    public static final int MIN_WINDOWS = 3;

    private Contention() {}

    /**
     * The share of the time that other processes took and that is still in the figure; null if it was not observed.
     *
     * @param threaded whether the calls were made on several threads
     * @param raw whether nothing is taken out of the figure
     */
    public static @Nullable Double lostShare(List<SampleBatch> batches, boolean threaded, boolean raw) {
        if (batches.stream().allMatch(batch -> batch.load().waitNanos() == Signal.ABSENT)) {
            return null;
        } else if (threaded || SampleBatch.helped(batches)) {
            List<Load> loads = batches.stream()
                    .map(SampleBatch::load)
                    .filter(load -> load.foreignNanos() != Signal.ABSENT)
                    .toList();
            // Threads also wait for each other, and other processes also run on cores that nobody waits for.
            long lost =
                    Math.max(0, Math.min(sum(loads, Load::waitNanos), sum(loads, Load::foreignNanos) - ROUNDING_NANOS));
            return (double) lost / Math.max(1, lost + sum(loads, Load::runNanos));
        }
        List<Sample> samples = SampleBatch.samplesOf(batches);
        return raw
                ? (double) SampleBatch.sum(
                                samples,
                                sample -> Math.max(0, sample.nanos() - sample.ownNanos() - sample.pauseNanos()))
                        / SampleBatch.sum(samples, Sample::nanos)
                : 0.0;
    }

    /** The windows in which other processes took little time from the threads. Where that cannot be seen, all windows. */
    public static List<SampleBatch> undisturbed(List<SampleBatch> windows) {
        return windows.stream()
                .filter(window -> (double) Math.min(
                                window.load().waitNanos(), window.load().foreignNanos())
                        <= DISTURBED_SHARE * (double) Math.max(0, window.load().runNanos()))
                .toList();
    }

    /** The CPU time of all the benchmark's threads and the collector's, as a multiple of the wall time; null if it was not observed. */
    public static @Nullable Double busyCores(List<SampleBatch> batches) {
        List<Load> loads = batches.stream().map(SampleBatch::load).toList();
        return loads.stream().anyMatch(load -> load.runNanos() == Signal.ABSENT)
                ? null
                : Math.min(
                        (double) loads.get(0).cores(),
                        (double) sum(loads, Load::runNanos)
                                / Math.max(
                                        1,
                                        batches.stream()
                                                .mapToLong(SampleBatch::elapsedNanos)
                                                .sum()));
    }

    /** Whether a fork went on working between these turns, when another fork was being measured. */
    public static boolean worksInBackground(List<SampleBatch> batches) {
        List<Load> loads = batches.stream().map(SampleBatch::load).toList();
        return (double) sum(loads, Load::backgroundNanos)
                > BACKGROUND_SHARE * (double) sum(loads, Load::idleNanos) + ROUNDING_NANOS / 4.0;
    }

    private static long sum(List<Load> loads, ToLongFunction<Load> column) {
        return loads.stream().mapToLong(column).sum();
    }
}
