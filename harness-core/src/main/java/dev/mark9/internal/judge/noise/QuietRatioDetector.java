package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.QuietRatio;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.util.List;

/**
 * Learns the value that the busy-core probe has on a quiet core: the lowest sharp peak of all its readings. A busy
 * sibling only raises the ratio, and an interrupt scatters it. One instance serves all forks of one JVM configuration.
 */
public final class QuietRatioDetector {
    private static final double BIN = 0.005;
    private static final int BINS = 3000;
    private static final int MIN_READINGS = 20;
    private static final double MIN_SHARE = 0.01;

    /** A peak is sharp if it is this many times as dense as the stretches on both sides of it. */
    private static final int SHARPNESS = 3;

    private static final int FLANK_BINS = 7;

    /** Readings whose middle four fifths spread over more bins than this did not come from a quiet core. */
    private static final int SCATTER_BINS = 24;

    /** Probes at the two ends of a longer call say nothing of its middle. */
    private static final long MAX_PROBED_NANOS = 100_000_000;

    /** The length of quiet stretches is judged from about this many of the latest. */
    private static final int STRETCHES = 100;

    private final long[] counts = new long[BINS];
    private long total;
    private long quietNanos;
    private long switches;
    private QuietRatio quietRatio = QuietRatio.UNKNOWN;

    /** One that knows what this does now, and learns apart from it. */
    public synchronized QuietRatioDetector copy() {
        QuietRatioDetector copy = new QuietRatioDetector();
        System.arraycopy(counts, 0, copy.counts, 0, BINS);
        copy.total = total;
        copy.quietNanos = quietNanos;
        copy.switches = switches;
        copy.quietRatio = quietRatio;
        return copy;
    }

    /** Takes in a warm fork's readings, unless the fork's own compiler or threads may have been the neighbour. */
    public synchronized void learn(SampleBatch batch) {
        if (batch.compilerNanos() == 0 && !SampleBatch.helped(List.of(batch))) {
            batch.samples().forEach(this::learn);
        }
    }

    /** How long the core has lately stayed quiet at a stretch, on average; very long if that is not known. */
    public synchronized long stretchNanos() {
        return switches < STRETCHES / 5 ? Long.MAX_VALUE : quietNanos / switches;
    }

    void learn(Sample sample) {
        if (Probe.isQuiet(sample.probeBefore(), quietRatio)) {
            quietNanos += sample.spanNanos();
            switches += Probe.isQuiet(sample.probeAfter(), quietRatio) ? 0 : 1;
            if (switches == STRETCHES) {
                quietNanos /= 2;
                switches /= 2;
            }
        }
        // Two readings in a row that agree are no accident.
        if (sample.probeAfter() > 0 && Math.abs((double) sample.probeBefore() / sample.probeAfter() - 1) < 2 * BIN) {
            counts[(int) Math.min(BINS - 1, Math.log((double) sample.probeAfter()) / BIN)]++;
            total++;
        }
    }

    /** The filter for these turns of a benchmark. It does without the probe where that cannot tell. */
    public QuietFilter filterFor(List<SampleBatch> batches, double nanosPerCall) {
        return nanosPerCall > MAX_PROBED_NANOS || SampleBatch.helped(batches)
                ? QuietFilter.NONE
                : new QuietFilter(quietRatio());
    }

    /** The ratio. It rises only within the probe's tolerance, so a long busy spell cannot replace it. */
    synchronized QuietRatio quietRatio() {
        long beneath = 0;
        // A neighbour in a steady loop makes a sharp peak too, but not one that outweighs all that lies beneath it.
        for (int bin = FLANK_BINS + 1; bin < BINS - FLANK_BINS - 1; bin++) {
            beneath += counts[bin - FLANK_BINS];
            long here = around(bin);
            if (here >= Math.max(MIN_READINGS, MIN_SHARE * (double) total)
                    && here > beneath
                    && here >= around(bin + 1)
                    && here >= SHARPNESS * Math.max(around(bin - FLANK_BINS), around(bin + FLANK_BINS))) {
                double found = ratioOf(bin);
                if (!Probe.isKnown(quietRatio) || found < quietRatio.ratio() * (1 + Probe.TOLERANCE / 2)) {
                    quietRatio = QuietRatio.of(found);
                }
                break;
            }
        }
        return !Probe.isKnown(quietRatio) && total >= MIN_READINGS && binAt(0.9) - binAt(0.1) > SCATTER_BINS
                ? QuietRatio.ONLY_BUSY
                : quietRatio;
    }

    private static double ratioOf(int bin) {
        return Math.exp((bin + 0.5) * BIN) / Signal.PROBE_SCALE;
    }

    private int binAt(double share) {
        int bin = 0;
        for (long seen = counts[0]; seen < share * (double) total; seen += counts[bin]) {
            bin++;
        }
        return bin;
    }

    private long around(int bin) {
        return counts[bin - 1] + counts[bin] + counts[bin + 1];
    }
}
