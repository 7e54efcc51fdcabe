package dev.mark9.internal.worker;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * One case's life in one JVM: set up, turns, teardown. A fork drives it from the channel and an in-process run drives
 * it directly. Whatever user code throws comes out unchanged, and the {@link Activity} says where it was.
 */
public final class Session implements Closeable {
    private final Monitors monitors;
    private final LoadMonitor load;
    private final Measurer measurer;
    private final Extras extras;
    private boolean inRound;

    /**
     * Makes the case's objects and runs their fork-level set-up.
     *
     * @param given the objects for {@link Job.Kind#GIVEN} slots
     */
    public Session(Job job, ClassLoader loader, List<Object> given, Activity activity) throws Throwable {
        Stage stage = new Stage(job, loader, given, activity);
        extras = new Extras(job);
        monitors = new Monitors();
        load = new LoadMonitor(monitors);
        try {
            measurer = job.crewed()
                    ? new Crew(stage, monitors, activity)
                    : new Sampler(new Actor(stage, Seat.ONLY, activity), monitors, job);
        } catch (Throwable thrown) {
            load.close();
            monitors.close();
            throw thrown;
        }
        load.reset();
    }

    public Turn take(Order order) throws Throwable {
        load.beginTurn();
        if (order.touchHeap()) {
            HeapToucher.touch(monitors);
        }
        // Every limit on a fork counts the time of its turns, and touching can take seconds in which no call is made.
        long start = System.nanoTime();
        if (!inRound || order.round() != Order.Round.SAME) {
            if (inRound) {
                measurer.end(Teardown.ROUND, extras);
                extras.closePreviousTurn();
            }
            measurer.beginRound(order.round() == Order.Round.NEW_WARMUP);
            inRound = true;
        }
        long[] samples = measurer.sample(order, extras);
        long elapsed = System.nanoTime() - start;
        Load seen = load.endTurn();
        return new Turn(samples, elapsed, load.compilerNanos(), seen, extras.drain());
    }

    /** Ends the round and runs the fork-level teardown. The turn that it returns has only that round's counters. */
    public Turn finish() throws Throwable {
        if (inRound) {
            measurer.end(Teardown.LAST_ROUND, extras);
        }
        measurer.end(Teardown.FORK, extras);
        extras.closePreviousTurn();
        return new Turn(new long[0], 0, 0, Load.UNKNOWN, extras.drain());
    }

    @Override
    public void close() throws IOException {
        measurer.close();
        load.close();
        monitors.close();
    }
}
