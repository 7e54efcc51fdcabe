package dev.mark9.internal.judge.estimate;

import dev.mark9.internal.common.data.ForkTrend;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.SampleFilter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads how a fork's level moved. */
final class ForkTrends {
    private static final double MIN_STEP = 1.1;
    private static final double MIN_BUSY_DRIFT = 1.3;
    /** More than an even slope's 0.75. */
    private static final double MIN_EXPLAINED = 0.85;

    private static final long MIN_PLATEAU_NANOS = 80_000_000;
    private static final long COMPILATION_NANOS = 500_000;
    private static final long MIN_RETAINED_BYTES = 32 << 20;
    private static final double MIN_RETAINED_SHARE = 0.2;

    private ForkTrends() {}

    static ForkTrend of(ForkSamples recording, SampleFilter chosen) {
        List<SampleBatch> batches = recording.batches();
        List<Sample> samples = SampleBatch.samplesOf(batches.subList(recording.settled(), batches.size()));
        Levels levels = Levels.of(batches, recording.settled(), chosen.over(samples));
        Optional<Levels.Shift> step = levels.shift().filter(shift -> isStep(batches, recording.settled(), shift));
        return new ForkTrend(
                chosen.usesProbe() && 4 * levels.batches().length < batches.size() - recording.settled()
                        ? driftOnAnyCore(recording, samples)
                        : levels.drift(),
                step.map(Levels.Shift::ratio).orElse(1.0),
                step.map(shift -> batches.get(shift.batch()).startNanos() / 1e9).orElse(0.0),
                retained(SampleBatch.samplesOf(batches.subList(1, batches.size()))),
                5
                                * recording.measured().stream()
                                        .mapToLong(SampleBatch::compilerNanos)
                                        .sum()
                        > recording.measured().stream()
                                .mapToLong(SampleBatch::elapsedNanos)
                                .sum());
    }

    /** The drift of a fork that seldom had a quiet core. A busy core moves the level too, so only a large drift counts. */
    private static double driftOnAnyCore(ForkSamples recording, List<Sample> samples) {
        double drift = Levels.of(recording.batches(), recording.settled(), SampleFilter.anyCore(samples))
                .drift();
        return Math.abs(Math.log(drift)) >= Math.log(MIN_BUSY_DRIFT) ? drift : 1;
    }

    private static boolean isStep(List<SampleBatch> batches, int from, Levels.Shift shift) {
        List<SampleBatch> near =
                batches.subList(Math.max(0, shift.lastBefore() - 1), Math.min(batches.size(), shift.batch() + 2));
        // A speed-up beside a compilation, and any change as the heap grows, are warm-up.
        boolean explainedAway = (shift.ratio() < 1
                        && near.stream().mapToLong(SampleBatch::compilerNanos).sum() > COMPILATION_NANOS)
                || near.stream().anyMatch(SampleBatch::faulting);
        return !explainedAway
                && Math.abs(Math.log(shift.ratio())) >= Math.log(MIN_STEP)
                && shift.point().explained() >= MIN_EXPLAINED
                && batches.get(shift.lastBefore()).endNanos()
                                - batches.get(from).startNanos()
                        >= MIN_PLATEAU_NANOS
                && batches.get(batches.size() - 1).endNanos()
                                - batches.get(shift.batch()).startNanos()
                        >= MIN_PLATEAU_NANOS;
    }

    /** How much more the last collection left than the first, if what they left only ever grew. */
    private static long retained(List<Sample> samples) {
        int[] collections = IntStream.range(0, samples.size())
                .filter(i -> samples.get(i).heapBytes() > 0)
                .toArray();
        if (collections.length < 3) {
            return 0;
        }
        int first = collections[0];
        int last = collections[collections.length - 1];
        long growth = samples.get(last).heapBytes() - samples.get(first).heapBytes();
        long peak = Arrays.stream(collections)
                .mapToLong(i -> samples.get(i).heapBytes())
                .max()
                .orElseThrow();
        long allocated = SampleBatch.sum(samples.subList(first + 1, last + 1), Sample::bytes);
        // A sample's own garbage is in the reading that follows it.
        long certain = growth - samples.get(last).bytes();
        boolean grew =
                certain >= MIN_RETAINED_BYTES && allocated > 0 && certain >= MIN_RETAINED_SHARE * (double) allocated;
        return grew && samples.get(last).heapBytes() == peak ? growth : 0;
    }
}
