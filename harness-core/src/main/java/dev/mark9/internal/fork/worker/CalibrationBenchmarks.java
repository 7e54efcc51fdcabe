package dev.mark9.internal.fork.worker;

import dev.mark9.Blackhole;

/** The benchmarks with which a JVM is calibrated. */
public final class CalibrationBenchmarks {
    /** The array that {@link #escape} has no use for is at least this large, and the other one is smaller. */
    public static final int UNUSED_BYTES = 64;

    private static final Blackhole SINK = new Blackhole();

    private CalibrationBenchmarks() {}

    /** Costs what the loop and the sink cost. */
    public static int empty() {
        return 0;
    }

    /** Makes two arrays. The top compiler removes the large one, and the small one too unless the sink works. */
    public static long escape() {
        SINK.consume(new long[2]);
        long[] unused = new long[UNUSED_BYTES / Long.BYTES];
        return unused[0];
    }
}
