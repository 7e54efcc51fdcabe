package dev.mark9.internal.noise;

import dev.mark9.internal.worker.protocol.Signal;

/**
 * Learns the value that the busy-core probe has on a quiet core: the lowest sharp peak of all its readings. A busy
 * sibling only raises the ratio, and an interrupt scatters it. One instance serves all forks of one JVM configuration.
 */
public final class QuietLevelDetector {
    /** A reading this near the quiet value counts as quiet. */
    public static final double TOLERANCE = 0.03;

    /** Stands for the quiet value while the core has only been seen busy. No reading is near it, and any real one is lower. */
    public static final double UNSEEN = 1000;

    private static final double BIN = 0.005;
    private static final int BINS = 3000;
    private static final int MIN_READINGS = 20;
    private static final double MIN_SHARE = 0.01;
    /** A peak is sharp if it is this many times as dense as the stretches on both sides of it. */
    private static final int SHARPNESS = 3;

    private static final int FLANK_BINS = 7;

    /** Readings whose middle four fifths spread over more bins than this did not come from a quiet core. */
    private static final int SCATTER_BINS = 24;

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

    /**
     * The quiet value, which never rises: a long busy spell cannot replace it. While there is no peak it is {@link #UNSEEN}
     * if the readings show a busy core, and otherwise 0.
     */
    public double value() {
        long beneath = 0;
        // A neighbour in a steady loop makes a sharp peak too, but not one that outweighs all that lies beneath it.
        for (int bin = FLANK_BINS + 1; bin < BINS - FLANK_BINS - 1; bin++) {
            beneath += counts[bin - FLANK_BINS];
            long here = around(bin);
            if (here >= Math.max(MIN_READINGS, MIN_SHARE * (double) total)
                    && here > beneath
                    && here >= around(bin + 1)
                    && here >= SHARPNESS * Math.max(around(bin - FLANK_BINS), around(bin + FLANK_BINS))) {
                double found = Math.exp((bin + 0.5) * BIN) / Signal.PROBE_SCALE;
                if (value == 0 || found < value * (1 + TOLERANCE / 2)) {
                    value = found;
                }
                break;
            }
        }
        return value == 0 && total >= MIN_READINGS && binAt(0.9) - binAt(0.1) > SCATTER_BINS ? UNSEEN : value;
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

    /** Whether two readings or quiet values mean the same state of the core. */
    public static boolean agree(double reading, double quiet) {
        return Math.abs(reading - quiet) <= TOLERANCE * quiet;
    }

    static boolean isQuiet(Sample sample, double quiet) {
        return agree((double) sample.probeBefore() / Signal.PROBE_SCALE, quiet)
                && agree((double) sample.probeAfter() / Signal.PROBE_SCALE, quiet);
    }
}
