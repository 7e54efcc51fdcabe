package dev.mark9.internal.fork.worker.sampler;

import dev.mark9.internal.fork.worker.monitor.Monitors;
import java.util.concurrent.locks.LockSupport;

/**
 * Says when each call is due at a fixed rate. Its clock stops between samples, so that the harness's own work delays no
 * call, and a backlog is carried over whole.
 */
final class Schedule {
    /** A parked thread wakes late by about this much, so the last part of a wait is spent spinning. */
    private static final long SPIN_NANOS = 1_000_000;

    private final double periodNanos;
    private final Monitors monitors;
    private long origin;
    private long stoppedAt;
    private long started;

    Schedule(long periodPicos, Monitors monitors) {
        this.monitors = monitors;
        periodNanos = periodPicos / 1000.0;
    }

    void resume() {
        origin += System.nanoTime() - stoppedAt;
    }

    void stop() {
        stoppedAt = System.nanoTime();
    }

    /** Waits until the next call is due, and returns how late it is for that. */
    long awaitNext() {
        long due = origin + (long) (periodNanos * (double) started++);
        long early = due - System.nanoTime();
        if (early <= 0) {
            return -early;
        }
        long collections = monitors.gcCount();
        for (; early > 0; early = due - System.nanoTime()) {
            if (early > SPIN_NANOS) {
                LockSupport.parkNanos(early - SPIN_NANOS);
            }
        }
        if (monitors.gcCount() != collections) {
            return -early;
        }
        // Without a collection, an overshoot is the timer's or the machine's and not the benchmark's, so the schedule
        // moves with it.
        origin -= early;
        return 0;
    }
}
