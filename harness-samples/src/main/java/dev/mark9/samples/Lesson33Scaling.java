package dev.mark9.samples;

import dev.mark9.Benchmark;
import dev.mark9.Measure;
import dev.mark9.Mode;
import dev.mark9.Shared;
import dev.mark9.Threads;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * More threads give more throughput only while they do not share what they write.
 *
 * <pre>
 * mark9 run benchmarks.jar --include Lesson33 --html scaling.html
 * </pre>
 *
 * <p>Look for the plot of throughput by threads, and for {@code CPU/op}: two threads on one counter each burn several times as much.
 */
@Shared
@Threads({1, 2, 4})
@Measure(Mode.THROUGHPUT)
class Lesson33Scaling {
    private final AtomicLong one = new AtomicLong();
    private final LongAdder striped = new LongAdder();

    @Benchmark
    long oneCounter() {
        return one.incrementAndGet();
    }

    @Benchmark
    void stripedCounter() {
        striped.increment();
    }
}
