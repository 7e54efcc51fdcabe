package dev.mark9.internal.fork.worker;

/** The benchmarks with which a JVM is calibrated. */
public final class CalibrationBenchmarks {
    private CalibrationBenchmarks() {}

    /** Costs what the loop and the sink cost. */
    public static int empty() {
        return 0;
    }

    /** Allocates only if the sink works: otherwise the JIT removes the array. */
    public static Object escape() {
        return new long[2];
    }
}
