package dev.mark9.internal.worker;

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
final class Crew implements Measurer {
    private static final long POLL_NANOS = 2_000_000;
    /** Time for all threads to be given a core and refill their caches. */
    private static final long LEAD_IN_NANOS = 2_000_000;

    private static final long WATCHED_START_NANOS = 100_000_000;
    private static final long GRACE_NANOS = 20_000_000;

    private final Stage stage;
    private final Monitors monitors;
    private final Activity activity;
    private final List<Hand> hands = new ArrayList<>();
    private final @Nullable ExecutorService executor;
    private long laggardSteps = -1;

    Crew(Stage stage, Monitors monitors, Activity activity) throws Throwable {
        this.stage = stage;
        this.monitors = monitors;
        this.activity = activity;
        executor = JmhExecutors.of(stage.job, stage.loader, activity);
        try {
            for (Seat seat : Seat.all(stage.job)) {
                Hand hand = new Hand(stage, seat);
                hands.add(hand);
                hand.start(executor);
            }
            awaitAll();
        } catch (Throwable thrown) {
            close();
            throw thrown;
        }
    }

    @Override
    public void beginRound(boolean warmup) throws Throwable {
        stage.signal(false, false);
        sendAll(warmup);
        awaitAll();
    }

    @Override
    public void end(Teardown step, Extras extras) throws Throwable {
        sendAll(step);
        awaitAll();
        for (Hand hand : hands) {
            extras.take(hand.extras);
        }
    }

    @Override
    public long[] sample(Order order, Extras extras) throws Throwable {
        long[] before = new long[Signal.COUNTERS];
        long[] after = new long[Signal.COUNTERS];
        Window window = new Window(order, hands.size());
        stage.signal(false, false);
        long callsBefore = allCalls();
        long bytesBefore = othersBytes();
        sendAll(window);
        // A call that watches JMH's Control may not end before the window does.
        long sent = System.nanoTime();
        while (window.unstarted.get() > 0
                && (window.isFixed() || !stage.isWatched() || System.nanoTime() - sent < WATCHED_START_NANOS)) {
            pause(POLL_NANOS);
        }
        monitors.read(before);
        long start = System.nanoTime() + (window.isFixed() ? 0 : LEAD_IN_NANOS);
        if (window.isFixed()) {
            stage.signal(true, false);
            window.placeAt(start);
            awaitAll();
            monitors.read(after);
        } else {
            window.placeAt(start);
            sleepUntil(start);
            stage.signal(true, false);
            sleepUntil(start + order.nanos());
            stage.signal(true, true);
            monitors.read(after);
            windDown(window);
        }
        // The threads rest before and after, so everything that was allocated belongs to the calls in between.
        long bytes = Math.max(0, othersBytes() - bytesBefore);
        long[] row = row(window, before, after, extras);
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
        for (Hand hand : hands) {
            calls += hand.allCalls();
        }
        return calls;
    }

    private long[] row(Window window, long[] before, long[] after, Extras extras) {
        double calls = 0;

        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (Hand hand : hands) {
            calls += hand.calls;

            first = Math.min(first, hand.began);
            last = Math.max(last, hand.ended);
            extras.take(hand.extras);
        }
        // A sample holds whole calls, so it is stretched to the next one at the rate that was seen.
        double stretch = calls > 0 ? Math.ceil(calls) / calls : 1;
        for (int i = 0; stage.job.roles().size() > 1 && i < stage.job.roles().size(); i++) {
            extras.counts[i] *= stretch;
        }
        long[] row = new long[Signal.COLUMNS];
        Arrays.fill(row, Signal.ABSENT);
        for (int signal : new int[] {Signal.JIT_MILLIS, Signal.CLASSES, Signal.GC_COUNT, Signal.GC_MILLIS}) {
            row[signal] = after[signal] - before[signal];
        }
        row[Signal.CALLS] = Math.max(1, (long) Math.ceil(calls));
        row[Signal.NANOS] =
                (long) (stretch * hands.size() * (double) (window.isFixed() ? last - first : window.order.nanos()));

        return row;
    }

    /** Waits for the untimed calls to end. Those that wait for a partner who has stopped are interrupted. */
    private void windDown(Window window) throws Throwable {
        while (window.unfinished.get() > 0) {
            pause(POLL_NANOS / 4);
        }
        long grace = GRACE_NANOS;
        for (Hand hand : hands) {
            grace = Math.max(grace, 2 * hand.longestChunkNanos);
        }
        for (long movedAt = System.nanoTime(); laggard() != null; pause(POLL_NANOS / 4)) {
            for (Hand hand : hands) {
                hand.cutShort();
                if (hand.busy && !hand.isBlocked()) {
                    movedAt = System.nanoTime();
                }
            }
            for (Hand hand : hands) {
                if (hand.busy && System.nanoTime() - movedAt > grace) {
                    hand.release();
                }
            }
        }
    }

    private void sendAll(Object errand) {
        for (Hand hand : hands) {
            hand.send(errand);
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
    private @Nullable Hand laggard() {
        Hand found = null;
        for (Hand hand : hands) {
            if (hand.busy && (found == null || hand.owed > found.owed)) {
                found = hand;
            }
        }
        return found;
    }

    /** Passes on a thread's failure. Only the laggard's steps count as progress, so one stuck thread times out. */
    private void pause(long nanos) throws Throwable {
        LockSupport.parkNanos(nanos);
        for (Hand hand : hands) {
            Throwable failure = hand.failure;
            if (failure != null) {
                activity.begin(hand.activity.name());
                throw failure;
            }
        }
        Hand laggard = laggard();
        if (laggard != null && laggard.activity.steps() != laggardSteps) {
            laggardSteps = laggard.activity.steps();
            activity.begin(laggard.activity.name());
        }
    }

    @Override
    public void close() {
        for (Hand hand : hands) {
            hand.dismiss();
        }
        if (executor != null) {
            executor.shutdown();
        }
    }
}
