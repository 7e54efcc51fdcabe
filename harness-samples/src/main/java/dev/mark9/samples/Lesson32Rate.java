package dev.mark9.samples;

import dev.mark9.Benchmark;
import dev.mark9.Blackhole;

/**
 * Clients do not wait for each other. When a server stalls, every request that was due meanwhile is late.
 *
 * <pre>
 * mark9 run benchmarks.jar --include Lesson32 --mode latency
 * mark9 run benchmarks.jar --include Lesson32 --mode latency --rate 1000/s
 * </pre>
 *
 * <p>Look for a p99 of microseconds from the first command, where only one call a second meets the stall. At a fixed rate a tenth
 * of the calls wait behind it, and the p99 is near 90 ms.
 */
class Lesson32Rate {
    private long lastStall = System.nanoTime();

    @Benchmark
    void serve() throws InterruptedException {
        Blackhole.consumeCpu(10_000);
        long now = System.nanoTime();
        if (now - lastStall >= 1_000_000_000) {
            lastStall = now;
            Thread.sleep(100);
        }
    }
}
