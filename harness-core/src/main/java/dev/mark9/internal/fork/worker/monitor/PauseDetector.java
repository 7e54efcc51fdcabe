package dev.mark9.internal.fork.worker.monitor;

import dev.mark9.internal.fork.worker.protocol.HarnessThreads;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Notices when the whole process stands still, as under SIGSTOP or in a suspended laptop. To the measuring thread that
 * looks like a call that slept, so a second thread wakes regularly and sees whether it overslept.
 */
final class PauseDetector extends Thread implements Closeable {

    private static final long PERIOD_NANOS = 20_000_000;

    /** More than the process's CPU time can be off by. */
    private static final long LEAST_NANOS = 40_000_000;

    /** Without the scheduler's account, only a pause that no wait for a core is likely to reach counts. */
    private static final long LEAST_UNEXPLAINED_NANOS = 500_000_000;

    /** After so many periods without a turn it sleeps until the next. It would otherwise disturb the forks whose turn it is. */
    private static final int IDLE_PERIODS = 10;

    private final Monitors monitors;
    private volatile long wokeAt = System.nanoTime();
    private final AtomicLong stoppedNanos = new AtomicLong();
    private volatile boolean closed;
    private volatile boolean watching = true;
    private volatile boolean asleep;

    PauseDetector(Monitors monitors) {
        super(HarnessThreads.PAUSE_DETECTOR);
        this.monitors = monitors;
        setDaemon(true);
    }

    /**
     * The part of one sleep in which the process was stopped.
     *
     * @param busyNanos the time that this thread waited for a core and that any thread ran, or {@link Signal#ABSENT}
     */
    static long stopped(long sleptNanos, long busyNanos, long collectedNanos) {
        long unexplained = sleptNanos - PERIOD_NANOS - Math.max(busyNanos, collectedNanos);
        return unexplained > (busyNanos == Signal.ABSENT ? LEAST_UNEXPLAINED_NANOS : LEAST_NANOS) ? unexplained : 0;
    }

    @Override
    public void run() {
        try (ProcFile own = ProcFile.open(
                        SystemFiles.get("proc/thread-self/schedstat").getPath());
                ProcFile process =
                        ProcFile.open(SystemFiles.get("proc/self/stat").getPath())) {
            while (!closed) {
                tickUntilIdle(own, process);
                asleep = true;
                while (!watching && !closed) {
                    LockSupport.park();
                }
                asleep = false;
            }
        } catch (IOException e) {
            // Only closing can fail, and the files were only read.
        }
    }

    private void tickUntilIdle(@Nullable ProcFile own, @Nullable ProcFile process) {
        long busy = busyNanos(own, process);
        long collected = monitors.gcMillis();
        wokeAt = System.nanoTime();
        for (int idle = 0; !closed && idle < IDLE_PERIODS; idle = watching ? 0 : idle + 1) {
            LockSupport.parkNanos(PERIOD_NANOS);
            long now = System.nanoTime();
            long busyNow = busyNanos(own, process);
            long collectedNow = monitors.gcMillis();
            stoppedNanos.addAndGet(stopped(
                    now - wokeAt,
                    busy == Signal.ABSENT ? busy : busyNow - busy,
                    1_000_000 * (collectedNow - collected)));
            busy = busyNow;
            collected = collectedNow;
            wokeAt = now;
        }
    }

    /** Has it watch until the next {@link #drain}. */
    void watch() {
        watching = true;
        if (asleep) {
            LockSupport.unpark(this);
        }
    }

    private static long busyNanos(@Nullable ProcFile own, @Nullable ProcFile process) {
        return own != null && process != null && own.refresh() && process.refresh() && own.field(2) > 0
                ? own.field(1)
                        + CpuMonitor.TICK_NANOS
                                * (process.field(CpuMonitor.OWN_TIME) + process.field(CpuMonitor.OWN_TIME + 1))
                : Signal.ABSENT;
    }

    /** The time stopped since the last call. After a pause the caller may wake first, so it waits for this thread's word. */
    long drain() {
        while (System.nanoTime() - wokeAt > PERIOD_NANOS + LEAST_NANOS && isAlive()) {
            LockSupport.parkNanos(100_000);
        }
        watching = false;
        return stoppedNanos.getAndSet(0);
    }

    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(this);
    }
}
