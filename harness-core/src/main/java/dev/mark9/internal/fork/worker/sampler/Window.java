package dev.mark9.internal.fork.worker.sampler;

import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The stretch of wall time in which the calls of several threads count. Every thread has finished a call when it opens, so that queues have formed, and goes on
 * until the last has seen it close, so that contention is the same throughout.
 */
public final class Window {
    final SampleRequest request;
    final AtomicInteger unstarted;
    final AtomicInteger unfinished;

    private volatile boolean placed;
    private long start;

    public Window(SampleRequest request, int threads) {
        this.request = request;
        unstarted = new AtomicInteger(threads);
        unfinished = new AtomicInteger(threads);
    }

    /** Whether each thread makes a number of calls, however long they take. */
    boolean isFixed() {
        return request.nanos() == 0;
    }

    public void placeAt(long nanoTime) {
        start = nanoTime;
        placed = true;
    }

    boolean isPlaced() {
        return placed;
    }

    boolean closedBy(long nanoTime) {
        return placed && nanoTime - start >= request.nanos();
    }

    /** The share of a stretch of time that lies inside. */
    public double share(long from, long to) {
        if (!placed) {
            return 0;
        }
        long inside = Math.min(to - start, request.nanos()) - Math.max(from - start, 0);
        return inside <= 0 ? 0 : (double) inside / (to - from);
    }
}
