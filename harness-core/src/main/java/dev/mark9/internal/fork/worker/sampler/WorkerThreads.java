package dev.mark9.internal.fork.worker.sampler;

import dev.mark9.internal.fork.worker.monitor.Monitors;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.SecondaryResults;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.state.Activity;
import dev.mark9.internal.fork.worker.state.JmhExecutors;
import dev.mark9.internal.fork.worker.state.StateFactory;
import dev.mark9.internal.fork.worker.state.Teardown;
import dev.mark9.internal.fork.worker.state.ThreadSlot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Measures threads that run at once. A sample's time is its wall time multiplied by the threads, so that no gap in a
 * thread's work, whether spent in a fixture or waiting for a core, can be left out of the throughput.
 */
final class WorkerThreads implements Measurer {
    private static final long POLL_NANOS = 2_000_000;
    /** Time for all threads to be given a core and refill their caches. */
    private static final long LEAD_IN_NANOS = 2_000_000;

    private static final long WATCHED_START_NANOS = 100_000_000;
    private static final long GRACE_NANOS = 20_000_000;

    private final StateFactory factory;
    private final Monitors monitors;
    private final Activity activity;
    private final List<BenchmarkThread> threads = new ArrayList<>();
    private final @Nullable ExecutorService executor;
    private long laggardSteps = -1;

    WorkerThreads(StateFactory factory, Monitors monitors, Activity activity) throws Throwable {
        this.factory = factory;
        this.monitors = monitors;
        this.activity = activity;
        executor = JmhExecutors.of(factory.job, factory.loader, activity);
        try {
            for (ThreadSlot threadSlot : ThreadSlot.all(factory.job)) {
                BenchmarkThread thread = new BenchmarkThread(factory, threadSlot);
                threads.add(thread);
                thread.start(executor);
            }
            awaitAll();
        } catch (Throwable thrown) {
            close();
            throw thrown;
        }
    }

    @Override
    public void beginRound(boolean warmup) throws Throwable {
        factory.signal(false, false);
        sendAll(warmup);
        awaitAll();
    }

    @Override
    public void end(Teardown step, SecondaryResults secondaries) throws Throwable {
        sendAll(step);
        awaitAll();
        for (BenchmarkThread thread : threads) {
            secondaries.take(thread.secondaries);
        }
    }

    @Override
    public long[] sample(SampleRequest request, SecondaryResults secondaries) throws Throwable {
        long[] before = new long[Signal.COUNTERS];
        long[] after = new long[Signal.COUNTERS];
        Window window = new Window(request, threads.size());
        factory.signal(false, false);
        long callsBefore = allCalls();
        long bytesBefore = othersBytes();
        sendAll(window);
        // A call that watches JMH's Control may not end before the window does.
        long sent = System.nanoTime();
        while (window.unstarted.get() > 0
                && (window.isFixed() || !factory.isWatched() || System.nanoTime() - sent < WATCHED_START_NANOS)) {
            pause(POLL_NANOS);
        }
        monitors.read(before);
        long start = System.nanoTime() + (window.isFixed() ? 0 : LEAD_IN_NANOS);
        if (window.isFixed()) {
            factory.signal(true, false);
            window.placeAt(start);
            awaitAll();
            monitors.read(after);
        } else {
            window.placeAt(start);
            sleepUntil(start);
            factory.signal(true, false);
            sleepUntil(start + request.nanos());
            factory.signal(true, true);
            monitors.read(after);
            windDown(window);
        }
        // The threads rest before and after, so everything that was allocated belongs to the calls in between.
        long bytes = Math.max(0, othersBytes() - bytesBefore);
        long[] row = row(window, before, after, secondaries);
        row[Signal.BYTES] = before[Signal.BYTES] < 0
                ? Signal.ABSENT
                : Math.round((double) bytes * row[Signal.CALLS] / Math.max(1, allCalls() - callsBefore));
        return row;
    }

    private long othersBytes() {
        return monitors.bytes() - monitors.ownBytes();
    }

    private long allCalls() {
        long calls = 0;
        for (BenchmarkThread thread : threads) {
            calls += thread.allCalls();
        }
        return calls;
    }

    private long[] row(Window window, long[] before, long[] after, SecondaryResults secondaries) {
        double calls = 0;

        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (BenchmarkThread thread : threads) {
            calls += thread.calls;

            first = Math.min(first, thread.began);
            last = Math.max(last, thread.ended);
            secondaries.take(thread.secondaries);
        }
        // A sample holds whole calls, so it is stretched to the next one at the rate that was seen.
        double stretch = calls > 0 ? Math.ceil(calls) / calls : 1;
        for (int i = 0;
                factory.job.roles().size() > 1 && i < factory.job.roles().size();
                i++) {
            secondaries.counts[i] *= stretch;
        }
        long[] row = new long[Signal.COLUMNS];
        Arrays.fill(row, Signal.ABSENT);
        for (int signal : new int[] {Signal.JIT_MILLIS, Signal.CLASSES, Signal.GC_COUNT, Signal.GC_MILLIS}) {
            row[signal] = after[signal] - before[signal];
        }
        row[Signal.CALLS] = Math.max(1, (long) Math.ceil(calls));
        row[Signal.NANOS] =
                (long) (stretch * threads.size() * (double) (window.isFixed() ? last - first : window.request.nanos()));

        return row;
    }

    /** Waits for the untimed calls to end. Those that wait for a partner who has stopped are interrupted. */
    private void windDown(Window window) throws Throwable {
        while (window.unfinished.get() > 0) {
            pause(POLL_NANOS / 4);
        }
        long grace = GRACE_NANOS;
        for (BenchmarkThread thread : threads) {
            grace = Math.max(grace, 2 * thread.longestChunkNanos);
        }
        for (long movedAt = System.nanoTime(); laggard() != null; pause(POLL_NANOS / 4)) {
            for (BenchmarkThread thread : threads) {
                thread.cutShort();
                if (thread.busy && !thread.isBlocked()) {
                    movedAt = System.nanoTime();
                }
            }
            for (BenchmarkThread thread : threads) {
                if (thread.busy && System.nanoTime() - movedAt > grace) {
                    thread.release();
                }
            }
        }
    }

    private void sendAll(Object task) {
        for (BenchmarkThread thread : threads) {
            thread.send(task);
        }
    }

    private void awaitAll() throws Throwable {
        while (laggard() != null) {
            pause(POLL_NANOS * 10);
        }
    }

    private void sleepUntil(long nanoTime) throws Throwable {
        for (long left; (left = nanoTime - System.nanoTime()) > 0; ) {
            pause(left);
        }
    }

    /** The thread that the others are waiting for, if any is busy. */
    private @Nullable BenchmarkThread laggard() {
        BenchmarkThread found = null;
        for (BenchmarkThread thread : threads) {
            if (thread.busy && (found == null || thread.owed > found.owed)) {
                found = thread;
            }
        }
        return found;
    }

    /** Passes on a thread's failure. Only the laggard's steps count as progress, so one stuck thread times out. */
    private void pause(long nanos) throws Throwable {
        LockSupport.parkNanos(nanos);
        for (BenchmarkThread thread : threads) {
            Throwable failure = thread.failure;
            if (failure != null) {
                activity.begin(thread.activity.name());
                throw failure;
            }
        }
        BenchmarkThread laggard = laggard();
        if (laggard != null && laggard.activity.steps() != laggardSteps) {
            laggardSteps = laggard.activity.steps();
            activity.begin(laggard.activity.name());
        }
    }

    @Override
    public void close() {
        for (BenchmarkThread thread : threads) {
            thread.dismiss();
        }
        if (executor != null) {
            executor.shutdown();
        }
    }
}
