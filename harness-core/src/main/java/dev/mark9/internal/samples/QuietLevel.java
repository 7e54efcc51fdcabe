package dev.mark9.internal.samples;

import dev.mark9.internal.worker.Signal;

/**
 * Learns the value that the busy-core probe has on a quiet core: the lowest sharp peak of all its readings. A busy
 * sibling only raises the ratio, and an interrupt scatters it. One instance serves all forks of one JVM configuration.
 */
public final class QuietLevel {
    /** A reading this near the quiet value counts as quiet. */
    public static final double TOLERANCE = 0.03;

    private static final double BIN = 0.005;
    private static final int BINS = 3000;
    private static final int MIN_READINGS = 20;
    private static final double MIN_SHARE = 0.01;
    /** A peak is sharp if it is this many times as dense as the stretches on both sides of it. */
    private static final int SHARPNESS = 3;

    private static final int FLANK_BINS = 7;

    private final long[] counts = new long[BINS];
    private long total;
    private double value;

    public void learn(Sample sample) {
        // Two readings in a row that agree are no accident.
        if (sample.probeAfter() > 0 && Math.abs((double) sample.probeBefore() / sample.probeAfter() - 1) < 2 * BIN) {
            counts[(int) Math.min(BINS - 1, Math.log((double) sample.probeAfter()) / BIN)]++;
            total++;
        }
    }

    /** The quiet value, or 0 while there is no sharp peak. It never rises: a long busy spell cannot replace it. */
    public double value() {
        for (int bin = FLANK_BINS + 1; bin < BINS - FLANK_BINS - 1; bin++) {
            long here = around(bin);
            if (here >= Math.max(MIN_READINGS, MIN_SHARE * (double) total)
                    && here >= around(bin + 1)
                    && here >= SHARPNESS * Math.max(around(bin - FLANK_BINS), around(bin + FLANK_BINS))) {
                double found = Math.exp((bin + 0.5) * BIN) / Signal.PROBE_SCALE;
                if (value == 0 || found < value * (1 + TOLERANCE / 2)) {
                    value = found;
                }
                break;
            }
        }
        return value;
    }

    private long around(int bin) {
        return counts[bin - 1] + counts[bin] + counts[bin + 1];
    }

    /** Whether two readings or quiet values mean the same state of the core. */
    public static boolean agree(double reading, double quiet) {
        return Math.abs(reading - quiet) <= TOLERANCE * quiet;
    }

    static boolean isQuiet(Sample sample, double quiet) {
        return agree((double) sample.probeBefore() / Signal.PROBE_SCALE, quiet)
                && agree((double) sample.probeAfter() / Signal.PROBE_SCALE, quiet);
    }
}
