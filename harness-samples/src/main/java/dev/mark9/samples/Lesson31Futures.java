package dev.mark9.samples;

import dev.mark9.Await;
import dev.mark9.Benchmark;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Asynchronous work ends when its future completes, and not when the method returns.
 *
 * <pre>
 * mark9 run benchmarks.jar --include Lesson31
 * </pre>
 *
 * <p>Look for a little over a millisecond. On Java 21 or later, add
 * {@code --virtual-threads --threads 1000}: a thousand operations then wait at once.
 */
class Lesson31Futures {
    @Benchmark
    @Await
    CompletableFuture<String> reply() {
        return new CompletableFuture<String>().completeOnTimeout("done", 1, TimeUnit.MILLISECONDS);
    }
}
