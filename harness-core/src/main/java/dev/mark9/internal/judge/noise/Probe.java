package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.QuietRatio;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import java.util.Arrays;

/** How the busy-core probe is run and read. */
public final class Probe {
    /** A reading this near the quiet ratio counts as quiet. */
    static final double TOLERANCE = 0.03;

    private Probe() {}

    /** How many times its usual length it must run for this timer's ticks to resolve it; 0 if that would take too long. */
    public static int length(Environment.Timer timer) {
        // A timer that moves with every read has ticks no longer than a read.
        // The probe's usual 4 µs need ticks of 20 ns.
        int length = timer.timerResolutionNs() > 1.5 * timer.timerLatencyNs()
                ? (int) Math.ceil(timer.timerResolutionNs() / 20)
                : 1;
        return length > 16 ? 0 : Math.max(1, length);
    }

    /** The lower of the two readings beside a sample; 0 if there is none. */
    public static double beside(Sample sample) {
        return Math.max(0, Math.min(sample.probeBefore(), sample.probeAfter())) / (double) Signal.PROBE_SCALE;
    }

    public static boolean isKnown(QuietRatio quietRatio) {
        return quietRatio.kind() == QuietRatio.Kind.KNOWN;
    }

    /** Whether the probe has told anything, if only that the core is busy. */
    static boolean ran(QuietRatio quietRatio) {
        return quietRatio.kind() != QuietRatio.Kind.UNKNOWN;
    }

    /** Whether two ratios mean the same state of the core. */
    static boolean agree(QuietRatio quietRatio, QuietRatio reference) {
        return quietRatio.kind() == reference.kind() && agree(quietRatio.ratio(), reference);
    }

    private static boolean agree(double reading, QuietRatio quietRatio) {
        return Math.abs(reading - quietRatio.ratio()) <= TOLERANCE * quietRatio.ratio();
    }

    static boolean isQuiet(Sample sample, QuietRatio quietRatio) {
        return isQuiet(sample.probeBefore(), quietRatio) && isQuiet(sample.probeAfter(), quietRatio);
    }

    static boolean isQuiet(long reading, QuietRatio quietRatio) {
        return isKnown(quietRatio) && agree((double) reading / Signal.PROBE_SCALE, quietRatio);
    }

    /**
     * For each sample of a turn, the time to the nearest one during which the reading changed, or to the turn's start. A thread
     * that has waited for its turn often wakes on another core, whose caches and branch predictors are cold.
     */
    static long[] calmNanos(Turn turn) {
        long[] calm = new long[turn.size()];
        Arrays.fill(calm, Long.MAX_VALUE);
        for (boolean forwards : new boolean[] {true, false}) {
            long since = forwards ? 0 : Long.MAX_VALUE / 2;
            for (int i = 0; i < calm.length; i++) {
                int row = forwards ? i : calm.length - 1 - i;
                long before = turn.get(row, Signal.PROBE_BEFORE);
                boolean changed =
                        Math.abs(turn.get(row, Signal.PROBE_AFTER) - before) > TOLERANCE * Math.abs((double) before);
                calm[row] = Math.min(calm[row], changed ? 0 : since);
                since = changed ? 0 : since + turn.get(row, Signal.NANOS);
            }
        }
        return calm;
    }
}
