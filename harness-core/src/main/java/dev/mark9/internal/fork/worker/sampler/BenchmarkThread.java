package dev.mark9.internal.fork.worker.sampler;

import dev.mark9.internal.fork.worker.protocol.SecondaryResults;
import dev.mark9.internal.fork.worker.state.Activity;
import dev.mark9.internal.fork.worker.state.Invoker;
import dev.mark9.internal.fork.worker.state.JmhExecutors;
import dev.mark9.internal.fork.worker.state.StateFactory;
import dev.mark9.internal.fork.worker.state.Teardown;
import dev.mark9.internal.fork.worker.state.ThreadSlot;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One of a benchmark's threads. It makes its own objects, runs their fixtures, and calls the benchmark in short chunks. */
final class BenchmarkThread implements Runnable {
    static final String NAME = "mark9-thread-";

    private static final long SHORTEST_CHUNK_NANOS = 50_000;
    private static final long LONGEST_CHUNK_NANOS = 400_000;
    private static final int MAX_CHUNK = 1 << 24;

    final Activity activity = new Activity();
    final SecondaryResults secondaries;

    /** Whether it is still at its last task. The results below may be read once it is not. */
    volatile boolean busy = true;

    /** What it still owes the window: 2 for a first call and a result, 1 for a result, or 0. */
    volatile int owed;

    volatile @Nullable Throwable failure;
    volatile long longestChunkNanos;
    double calls;

    long began;
    long ended;

    private final StateFactory factory;
    private final ThreadSlot threadSlot;
    private final Thread leader = Thread.currentThread();
    private final boolean yields;

    /** No queue, since waiting on one allocates, and that would be counted as the benchmark's. */
    private volatile @Nullable Object task;

    private volatile @Nullable Thread thread;
    private volatile @Nullable Invoker invoker;
    private volatile boolean dismissed;
    private volatile boolean released;
    private int chunk = 1;

    BenchmarkThread(StateFactory factory, ThreadSlot threadSlot) {
        this.factory = factory;
        this.threadSlot = threadSlot;
        secondaries = new SecondaryResults(factory.job);
        yields = JmhExecutors.areVirtual(factory.job)
                && factory.job.threads() > Runtime.getRuntime().availableProcessors();
    }

    /** Starts it on one of the executor's threads, or on one of its own. */
    void start(@Nullable Executor executor) {
        if (executor != null) {
            executor.execute(this);
        } else {
            Thread own = new Thread(this, NAME.concat(Integer.toString(threadSlot.thread())));
            own.setDaemon(true);
            own.start();
        }
    }

    boolean isBlocked() {
        Thread.State state = Objects.requireNonNull(thread).getState();
        return state == Thread.State.WAITING || state == Thread.State.BLOCKED;
    }

    /** Every call that it has made, timed or not. */
    long allCalls() {
        return Objects.requireNonNull(invoker).calls;
    }

    /** Sends it to a {@link Window}, to begin a round (true if it is warm-up), or to a {@link Teardown}. */
    void send(Object next) {
        busy = true;
        owed = next instanceof Window ? 2 : 0;
        released = false;
        task = next;
        LockSupport.unpark(thread);
    }

    void cutShort() {
        Objects.requireNonNull(invoker).cutShort();
    }

    /** Frees it from an untimed call that waits for a thread that has stopped. */
    void release() {
        released = true;
        Objects.requireNonNull(thread).interrupt();
    }

    void dismiss() {
        dismissed = true;
        Thread running = thread;
        if (running != null) {
            running.interrupt();
        }
    }

    @Override
    public void run() {
        thread = Thread.currentThread();
        try {
            Invoker own = new Invoker(factory, threadSlot, activity);
            invoker = own;
            while (!dismissed) {
                busy = false;
                LockSupport.unpark(leader);
                Object next = nextTask();
                if (next instanceof Window window) {
                    work(own, window);
                } else if (next instanceof Teardown step) {
                    own.end(step, secondaries);
                } else if (next instanceof Boolean warmup) {
                    own.beginRound(warmup);
                    chunk = 1; // the new round's input may be far slower
                }
            }
        } catch (Throwable thrown) {
            failure = thrown;
            LockSupport.unpark(leader);
        }
    }

    private @Nullable Object nextTask() {
        while (true) {
            Object next = task;
            Thread.interrupted(); // left over from a release, or from the benchmark itself
            if (next != null || dismissed) {
                task = null;
                return next;
            }
            LockSupport.park();
        }
    }

    private void work(Invoker own, Window window) throws Throwable {
        if (window.request.restartIndex()) {
            own.restartIndex();
        }
        if (window.isFixed()) {
            makeFixedCalls(own, window);
        } else {
            callThrough(own, window);
        }
        if (factory.job.roles().size() > 1) {
            secondaries.counts[threadSlot.role()] += calls;
        }
        owed = 0;
        window.unfinished.decrementAndGet();
        try {
            while (!window.isFixed() && window.unfinished.get() > 0 && !dismissed) {
                own.call(chunk);
                yieldCarrier();
            }
        } catch (Exception e) {
            if (!released) {
                throw e;
            }
        }
    }

    /** Nothing preempts a virtual thread, so where they outnumber their carriers each makes way after a chunk. */
    private void yieldCarrier() {
        if (yields) {
            LockSupport.parkNanos(1);
        }
    }

    private void reportStarted(Window window) {
        owed = 1;
        window.unstarted.decrementAndGet();
        LockSupport.unpark(leader);
    }

    private void makeFixedCalls(Invoker own, Window window) throws Throwable {
        reportStarted(window);
        while (!window.isPlaced() && !dismissed) {
            LockSupport.parkNanos(1); // lets threads that have not started yet have the core
        }
        began = System.nanoTime();
        long made = call(own, window.request.calls());
        ended = System.nanoTime();
        calls = (double) made;
    }

    /** A chunk that straddles an edge of the window counts in proportion, so that slow calls are measured too. */
    private void callThrough(Invoker own, Window window) throws Throwable {
        long made = 0;
        double inside = 0;
        long longest = 0;
        for (long from = System.nanoTime(); made == 0 || !(window.closedBy(from) || dismissed); ) {
            long count = call(own, chunk);
            long to = System.nanoTime();
            if (made == 0) {
                reportStarted(window);
            }
            made += count;
            inside += (double) count * window.share(from, to);
            longest = Math.max(longest, to - from);
            if (to - from < (yields ? LONGEST_CHUNK_NANOS / 2 : SHORTEST_CHUNK_NANOS) && chunk < MAX_CHUNK) {
                chunk *= 2;
            } else if (to - from > LONGEST_CHUNK_NANOS && chunk > 1) {
                chunk /= 2;
            }
            yieldCarrier();
            from = yields ? System.nanoTime() : to;
        }
        calls = inside;
        longestChunkNanos = longest;
    }

    private long call(Invoker own, int count) throws Throwable {
        int timed = factory.job.timedCalls();
        if (timed == 0) {
            own.call(count);
            return count;
        }
        long made = 0;
        for (; made < count; made += timed) {
            secondaries.record(own.call(timed));
        }
        return made;
    }
}
