package dev.mark9.samples;

import dev.mark9.Benchmark;

/**
 * Clients do not wait for each other. When a server stalls, every request that was due meanwhile is late.
 *
 * <pre>
 * mark9 run benchmarks.jar --include Lesson32 --mode latency
 * mark9 run benchmarks.jar --include Lesson32 --mode latency --rate 1000/s
 * </pre>
 *
 * <p>Look for a p99 of nanoseconds from the first command, where one call in millions meets the stall. At a fixed rate a tenth
 * of the calls wait behind it, and the p99 is near 90 ms.
 */
class Lesson32Rate {
    private long lastStall = System.nanoTime();

    @Benchmark
    void serve() throws InterruptedException {
        long now = System.nanoTime();
        if (now - lastStall >= 1_000_000_000) {
            lastStall = now;
            Thread.sleep(100);
        }
    }
}
