package dev.mark9.internal.fork.worker.sampler;

import dev.mark9.internal.fork.worker.monitor.Monitors;
import dev.mark9.internal.fork.worker.monitor.SystemFiles;
import dev.mark9.internal.fork.worker.state.Placement;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Walks the allocator through the young generation with garbage. The first use of a heap page costs a fault, and a
 * benchmark that allocates slowly would spend many seconds paying for them before it reached memory it had used before.
 */
final class HeapToucher implements Runnable {
    private static final int CHUNK_BYTES = 16 * 1024;
    private static final int CHUNKS_PER_LOOK = 64;
    private static final int MAX_THREADS = 4;
    private static final long MAX_NANOS = 1_500_000_000;
    /** The first collections copy what the JVM's start has left, and take ten times as long as later ones. A matched fork is young enough to meet them. */
    private static final int STARTUP_COLLECTIONS = 3;

    @SuppressWarnings("unused") // keeps the allocations real
    private static volatile byte @Nullable [] last;

    private final Monitors monitors;
    private final long collections;
    private final long start = System.nanoTime();
    private final long chunks;
    private final AtomicLong made = new AtomicLong();

    private HeapToucher(Monitors monitors, long chunks) {
        this.monitors = monitors;
        this.chunks = chunks;
        collections = monitors.gcCount();
    }

    /**
     * Allocates until the next collection, and then up to the fork's phase, or a short measurement would never meet one.
     * More than that would talk the collector into growing the heap.
     */
    static void touch(Monitors monitors) throws InterruptedException {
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
    private static long fill(Monitors monitors, long chunks) throws InterruptedException {
        HeapToucher toucher = new HeapToucher(monitors, chunks);
        Thread[] helpers = new Thread[chunks > 0 ? helperCount() : 0];
        for (int i = 0; i < helpers.length; i++) {
            helpers[i] = new Thread(toucher, "mark9-toucher");
            helpers[i].start();
        }
        toucher.run();
        for (Thread helper : helpers) {
            helper.join();
        }
        last = null;
        return toucher.made.get();
    }

    /**
     * How many other threads may take some of the faults. A matched fork must do the same in every launch, and a page belongs
     * to the memory node of the core that first used it.
     */
    private static int helperCount() {
        return Placement.isVaried()
                        || SystemFiles.get("sys/devices/system/node/node1").exists()
                ? 0
                : Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()) - 1;
    }

    @Override
    public void run() {
        while (made.get() < chunks && monitors.gcCount() == collections && System.nanoTime() - start < MAX_NANOS) {
            for (int i = 0; i < CHUNKS_PER_LOOK; i++) {
                last = new byte[CHUNK_BYTES];
            }
            made.addAndGet(CHUNKS_PER_LOOK);
            monitors.lookAtHeap();
        }
    }
}
