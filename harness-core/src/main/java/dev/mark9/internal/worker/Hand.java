package dev.mark9.internal.worker;

import dev.mark9.Level;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread of a crew. It makes its own objects, runs their fixtures, and calls the benchmark in short chunks. */
final class Hand implements Runnable {
    static final String NAME = "mark9-thread-";

    private static final long SHORTEST_CHUNK_NANOS = 50_000;
    private static final long LONGEST_CHUNK_NANOS = 400_000;
    private static final int MAX_CHUNK = 1 << 24;

    final Thread thread;
    final Activity activity = new Activity();
    final Extras extras;

    /** Whether it is still at its last errand. The results below may be read once it is not. */
    volatile boolean busy = true;

    /** What it still owes the window: 2 for a first call and a result, 1 for a result, or 0. */
    volatile int owed;

    volatile @Nullable Throwable failure;
    volatile long longestChunkNanos;
    double calls;
    double bytes;
    long began;
    long ended;

    private final Stage stage;
    private final Seat seat;
    private final Thread leader = Thread.currentThread();
    private final BlockingQueue<Object> errands = new LinkedBlockingQueue<>();
    private volatile @Nullable Actor actor;
    private volatile boolean dismissed;
    private volatile boolean released;
    private int chunk = 1;

    Hand(Stage stage, Seat seat) {
        this.stage = stage;
        this.seat = seat;
        extras = new Extras(stage.job);
        thread = new Thread(this, NAME.concat(Integer.toString(seat.thread())));
        thread.setDaemon(true);
    }

    /** Sends it to a {@link Window}, to begin a round (true if it is warm-up), or to end a {@link Level}. */
    void send(Object errand) {
        busy = true;
        owed = errand instanceof Window ? 2 : 0;
        released = false;
        errands.add(errand);
    }

    void cutShort() {
        Objects.requireNonNull(actor).cutShort();
    }

    /** Frees it from an untimed call that waits for a thread that has stopped. */
    void release() {
        released = true;
        thread.interrupt();
    }

    void dismiss() {
        dismissed = true;
        thread.interrupt();
    }

    @Override
    public void run() {
        try (Monitors monitors = new Monitors()) {
            Actor own = new Actor(stage, seat, activity);
            actor = own;
            while (!dismissed) {
                busy = false;
                LockSupport.unpark(leader);
                Object errand = nextErrand();
                if (errand instanceof Window window) {
                    work(own, window, monitors);
                } else if (errand instanceof Level level) {
                    own.end(level);
                } else if (errand instanceof Boolean warmup) {
                    own.beginRound(warmup);
                }
            }
        } catch (Throwable thrown) {
            failure = thrown;
            LockSupport.unpark(leader);
        }
    }

    private @Nullable Object nextErrand() {
        while (!dismissed) {
            try {
                Object errand = errands.take();
                Thread.interrupted(); // one that came together with the errand was meant for the call before
                return errand;
            } catch (InterruptedException e) {
                // Left over from a release, or from the benchmark itself. Taking the exception has cleared the flag.
            }
        }
        return null;
    }

    private void work(Actor own, Window window, Monitors monitors) throws Throwable {
        own.gauges.skip();
        if (window.order.restartIndex()) {
            own.restartIndex();
        }
        long bytesBefore = monitors.bytes();

        long made = window.isFixed() ? makeFixedCalls(own, window) : callThrough(own, window);
        double share = calls / (double) made;
        bytes = bytesBefore < 0 ? Signal.ABSENT : share * (double) (monitors.bytes() - bytesBefore);
        own.gauges.collect(share, extras.counts);
        if (stage.job.roles().size() > 1) {
            extras.counts[seat.role()] += calls;
        }
        owed = 0;
        window.unfinished.decrementAndGet();
        try {
            while (!window.isFixed() && window.unfinished.get() > 0 && !dismissed) {
                own.call(chunk);
            }
        } catch (Exception e) {
            if (!released) {
                throw e;
            }
        }
    }

    private void reportStarted(Window window) {
        owed = 1;
        window.unstarted.decrementAndGet();
        LockSupport.unpark(leader);
    }

    private long makeFixedCalls(Actor own, Window window) throws Throwable {
        reportStarted(window);
        while (!window.isPlaced() && !dismissed) {
            LockSupport.parkNanos(1); // lets threads that have not started yet have the core
        }
        began = System.nanoTime();
        long made = call(own, window.order.calls());
        ended = System.nanoTime();
        calls = (double) made;
        return made;
    }

    /** A chunk that straddles an edge of the window counts in proportion, so that slow calls are measured too. */
    private long callThrough(Actor own, Window window) throws Throwable {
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
            if (to - from < SHORTEST_CHUNK_NANOS && chunk < MAX_CHUNK) {
                chunk *= 2;
            } else if (to - from > LONGEST_CHUNK_NANOS && chunk > 1) {
                chunk /= 2;
            }
            from = to;
        }
        calls = inside;
        longestChunkNanos = longest;
        return made;
    }

    private long call(Actor own, int count) throws Throwable {
        int timed = stage.job.timedCalls();
        if (timed == 0) {
            own.call(count);
            return count;
        }
        long made = 0;
        for (; made < count; made += timed) {
            extras.record(own.call(timed));
        }
        return made;
    }
}
