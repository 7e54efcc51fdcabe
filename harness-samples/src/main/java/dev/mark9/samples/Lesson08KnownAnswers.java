package dev.mark9.samples;

import dev.mark9.Benchmark;

/**
 * Benchmarks whose right answers are known, for checking the harness on a new machine or JVM.
 *
 * <pre>
 * mark9 run benchmarks.jar --include Lesson08
 * </pre>
 *
 * <p>Look for the answer that stands above each method.
 */
class Lesson08KnownAnswers {
    double x = 42.5;
    long state = 1;
    int calls;

    /** Under a nanosecond. */
    @Benchmark
    void empty() {}

    /** Several nanoseconds; a fraction of one would mean that it was hoisted out of the loop. */
    @Benchmark
    double sqrt() {
        return Math.sqrt(x);
    }

    /** The unit for the next two. */
    @Benchmark
    long chain() {
        return steps(25);
    }

    /** Four times {@link #chain}. */
    @Benchmark
    long chainTimesFour() {
        return steps(100);
    }

    /** Twice {@link #chain}: one call in 5,000 does the work of 5,000 more. */
    @Benchmark
    long rareCost() {
        if (++calls == 5000) {
            calls = 0;
            steps(25 * 5000);
        }
        return steps(25);
    }

    /** A copy with slower calls, so that the rare one is longer than a scheduler's time slice. */
    @Benchmark
    long rareLongCost() {
        if (++calls == 5000) {
            calls = 0;
            steps(2500 * 5000);
        }
        return steps(2500);
    }

    /** Half of {@link #rareLongCost}. */
    @Benchmark
    long longChain() {
        return steps(2500);
    }

    /** At least a millisecond: a benchmark's own waiting is its cost. */
    @Benchmark
    void sleep() throws InterruptedException {
        Thread.sleep(1);
    }

    /** Gets a figure, though every sample is tainted. */
    @Benchmark
    void collect() {
        System.gc();
    }

    /** Two seconds. */
    @Benchmark
    void twoSeconds() throws InterruptedException {
        Thread.sleep(2000);
    }

    /** Each step needs the one before, across calls too, so the processor cannot overlap any. */
    private long steps(int count) {
        long value = state;
        for (int i = 0; i < count; i++) {
            value ^= value << 13;
            value ^= value >>> 7;
            value ^= value << 17;
        }
        state = value;
        return value;
    }
}
