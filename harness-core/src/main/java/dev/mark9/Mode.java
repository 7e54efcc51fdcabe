package dev.mark9;

/** What is measured, and how it is shown. */
public enum Mode {
    /** The time of one operation in the steady state. */
    TIME,
    /** The same measurement, shown as the operations that all threads together do in a unit of time. */
    THROUGHPUT,
    /** The distribution of single calls' times, with nothing discarded. */
    LATENCY,
    /** Batches of {@link Measure#calls}, each between {@link Level#ROUND} fixtures that reset the state: for code with no steady state. */
    FIXED_WORK,
    /** The first {@link Measure#calls} in a JVM, with a fresh JVM for every sample. */
    COLD_START
}
