package dev.mark9.internal.worker;

import dev.mark9.Level;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * One case's life in one JVM: set up, turns, teardown. A fork drives it from the channel and an in-process run drives
 * it directly. Whatever user code throws comes out unchanged, and the {@link Activity} says where it was.
 */
public final class Session implements Closeable {
    private final Monitors monitors;
    private final CompilerWatch compiler;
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
        try {
            measurer = job.crewed()
                    ? new Crew(stage, monitors, activity)
                    : new Sampler(new Actor(stage, Seat.ONLY, activity), monitors, job);
        } catch (Throwable thrown) {
            monitors.close();
            throw thrown;
        }
        compiler = new CompilerWatch(monitors);
    }

    public Turn take(Order order) throws Throwable {
        if (order.touchHeap()) {
            HeapToucher.touch(monitors);
        }
        // Every limit on a fork counts the time of its turns, and touching can take seconds in which no call is made.
        long start = System.nanoTime();
        if (!inRound || order.round() != Order.Round.SAME) {
            endRound();
            measurer.beginRound(order.round() == Order.Round.NEW_WARMUP);
            inRound = true;
        }
        long[] samples = measurer.sample(order, extras);
        return new Turn(samples, System.nanoTime() - start, compiler.sinceLastCall(), extras.drain());
    }

    private void endRound() throws Throwable {
        if (inRound) {
            measurer.end(Level.ROUND);
        }
    }

    /** Ends the round and runs the fork-level teardown. */
    public void finish() throws Throwable {
        endRound();
        measurer.end(Level.FORK);
    }

    @Override
    public void close() throws IOException {
        measurer.close();
        compiler.close();
        monitors.close();
    }
}
