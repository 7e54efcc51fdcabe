package dev.mark9.internal.worker.sampler;

import dev.mark9.internal.worker.monitor.Monitors;
import org.jspecify.annotations.Nullable;

/**
 * Walks the allocator through the young generation with garbage. The first use of a heap page costs a fault, and a
 * benchmark that allocates slowly would spend many seconds paying for them before it reached memory it had used before.
 */
final class HeapToucher {
    private static final int CHUNK_BYTES = 16 * 1024;
    private static final int CHUNKS_PER_LOOK = 64;
    private static final long MAX_NANOS = 1_500_000_000;

    @SuppressWarnings("unused") // keeps the allocations real
    private static volatile byte @Nullable [] last;

    private HeapToucher() {}

    /** Allocates until the next collection. More than that would talk the collector into growing the heap. */
    static void touch(Monitors monitors) {
        long start = System.nanoTime();
        long collections = monitors.gcCount();
        // With no collection in sight, as under Epsilon, garbage would use up the heap that the benchmark needs.
        Runtime runtime = Runtime.getRuntime();
        long chunks = monitors.collects() ? runtime.freeMemory() / CHUNK_BYTES : 0;
        while (chunks > 0 && monitors.gcCount() == collections && System.nanoTime() - start < MAX_NANOS) {
            for (int i = 0; i < CHUNKS_PER_LOOK; i++, chunks--) {
                last = new byte[CHUNK_BYTES];
            }
        }
        last = null;
    }
}
