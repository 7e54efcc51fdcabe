package dev.mark9.internal.fork.worker.protocol;

/** The columns of a sample. Each is the change over the sample, or {@link #ABSENT} where the platform lacks it. */
public final class Signal {
    public static final long ABSENT = -1;

    /** Thread CPU time. */
    public static final int CPU_NANOS = 0;
    /** Time the thread was ready to run but had no core. */
    public static final int WAIT_NANOS = 1;
    /** Times the thread was put back on a core. */
    public static final int SWITCHES = 2;

    public static final int FAULTS = 3;
    public static final int JIT_MILLIS = 4;
    /** Classes loaded and unloaded. */
    public static final int CLASSES = 5;
    /** Collector pauses. */
    public static final int GC_COUNT = 6;

    public static final int GC_MILLIS = 7;
    public static final int BYTES = 8;
    /** The columns up to here are read from counters. */
    public static final int COUNTERS = 9;

    public static final int CALLS = 9;
    /** The timed part. */
    public static final int NANOS = 10;
    /** The timed part and the call-level fixtures between its calls. */
    public static final int SPAN_NANOS = 11;
    /** The busy-core probe's ratio before the sample, times {@link #PROBE_SCALE}. */
    public static final int PROBE_BEFORE = 12;

    public static final int PROBE_AFTER = 13;
    /** Heap in use after the sample, if it saw a collection. */
    public static final int HEAP_BYTES = 14;

    /** How long the probe's latency-bound loop took after the sample: a gauge of the processor's clock speed. */
    public static final int PACE_NANOS = 15;

    /** The passes of that loop, each of 8 times 18 multiplications. */
    public static final int PACE_PASSES = 28;

    /** The processor cycles in that loop, where a multiplication takes three, as it does on most. */
    public static final int PACE_CYCLES = 3 * PACE_PASSES * 8 * 18;

    public static final int COLUMNS = 16;
    public static final int PROBE_SCALE = 10_000;

    private Signal() {}
}
