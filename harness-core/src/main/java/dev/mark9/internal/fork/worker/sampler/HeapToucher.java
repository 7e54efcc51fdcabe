package dev.mark9.internal.fork.worker.sampler;

import dev.mark9.internal.fork.worker.monitor.Monitors;
import dev.mark9.internal.fork.worker.state.Placement;
import org.jspecify.annotations.Nullable;

/**
 * Walks the allocator through the young generation with garbage. The first use of a heap page costs a fault, and a
 * benchmark that allocates slowly would spend many seconds paying for them before it reached memory it had used before.
 */
final class HeapToucher {
    private static final int CHUNK_BYTES = 16 * 1024;
    private static final int CHUNKS_PER_LOOK = 64;
    private static final long MAX_NANOS = 1_500_000_000;
    /** The first collections copy what the JVM's start has left, and take ten times as long as later ones. A matched fork is young enough to meet them. */
    private static final int STARTUP_COLLECTIONS = 3;

    @SuppressWarnings("unused") // keeps the allocations real
    private static volatile byte @Nullable [] last;

    private HeapToucher() {}

    /**
     * Allocates until the next collection, and then up to the fork's phase, or a short measurement would never meet one.
     * More than that would talk the collector into growing the heap.
     */
    static void touch(Monitors monitors) {
        // With no collection in sight, as under Epsilon, garbage would use up the heap that the benchmark needs.
        if (!monitors.collects()) {
            return;
        }
        long chunks = 0;
        for (long cycles = Placement.isVaried() ? Math.max(1, STARTUP_COLLECTIONS - monitors.gcCount()) : 1;
                cycles > 0;
                cycles--) {
            chunks = fill(monitors, Runtime.getRuntime().freeMemory() / CHUNK_BYTES);
        }
        fill(monitors, (long) (Placement.collectorPhase() * (double) chunks));
    }

    /** Stops early at a collection, and returns the chunks that it allocated. */
    private static long fill(Monitors monitors, long chunks) {
        long start = System.nanoTime();
        long collections = monitors.gcCount();
        long made = 0;
        while (made < chunks && monitors.gcCount() == collections && System.nanoTime() - start < MAX_NANOS) {
            for (int i = 0; i < CHUNKS_PER_LOOK; i++, made++) {
                last = new byte[CHUNK_BYTES];
            }
        }
        last = null;
        return made;
    }
}
