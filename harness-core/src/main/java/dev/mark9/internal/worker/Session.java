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
    private final CompilerWatch compiler;
    private final Measurer measurer;
    private boolean inRound;

    /**
     * Makes the case's objects and runs their fork-level set-up.
     *
     * @param given the objects for {@link Job.Kind#GIVEN} slots
     */
    public Session(Job job, ClassLoader loader, List<Object> given, Activity activity) throws Throwable {
        Actor actor = new Actor(job.roles().get(0), new Stage(loader, given), activity);
        monitors = new Monitors();
        compiler = new CompilerWatch(monitors);
        measurer = new Sampler(actor, monitors, job);
    }

    public Turn take(Order order) throws Throwable {
        long start = System.nanoTime();
        if (order.touchHeap()) {
            HeapToucher.touch(monitors);
        }
        if (inRound && order.newRound()) {
            measurer.endRound();
        }
        if (!inRound || order.newRound()) {
            measurer.beginRound();
            inRound = true;
        }
        long[] samples = measurer.sample(order);
        return new Turn(samples, System.nanoTime() - start, compiler.sinceLastCall(), measurer.extras());
    }

    /** Ends the round and runs the fork-level teardown. */
    public void finish() throws Throwable {
        if (inRound) {
            measurer.endRound();
        }
        measurer.finish();
    }

    @Override
    public void close() throws IOException {
        measurer.close();
        compiler.close();
        monitors.close();
    }
}
