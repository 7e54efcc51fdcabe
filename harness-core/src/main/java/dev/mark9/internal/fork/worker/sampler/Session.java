package dev.mark9.internal.fork.worker.sampler;

import dev.mark9.internal.fork.worker.monitor.LoadMonitor;
import dev.mark9.internal.fork.worker.monitor.Monitors;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.Load;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.SecondaryResults;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.fork.worker.state.Activity;
import dev.mark9.internal.fork.worker.state.Invoker;
import dev.mark9.internal.fork.worker.state.Placement;
import dev.mark9.internal.fork.worker.state.StateFactory;
import dev.mark9.internal.fork.worker.state.Teardown;
import dev.mark9.internal.fork.worker.state.ThreadSlot;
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
    private final SecondaryResults secondaries;
    private final boolean withSetUp;
    private final long setUpNanos;
    private boolean inRound;

    /**
     * Makes the case's objects and runs their fork-level set-up.
     *
     * @param given the objects for {@link Job.Kind#GIVEN} slots
     */
    public Session(Job job, ClassLoader loader, List<Object> given, Activity activity) throws Throwable {
        StateFactory factory = new StateFactory(job, loader, given, activity);
        secondaries = new SecondaryResults(job);
        monitors = new Monitors();
        load = new LoadMonitor(monitors);
        Placement.shift();
        withSetUp = job.withSetUp();
        long start = System.nanoTime();
        try {
            measurer = job.threaded()
                    ? new WorkerThreads(factory, monitors, activity)
                    : new Sampler(new Invoker(factory, ThreadSlot.ONLY, activity), monitors, job);
        } catch (Throwable thrown) {
            load.close();
            monitors.close();
            throw thrown;
        }
        setUpNanos = System.nanoTime() - start;
        load.reset();
    }

    public Turn take(SampleRequest request) throws Throwable {
        // Touching is no part of the turn: it can take seconds in which no call is made, on threads that are not the
        // benchmark's.
        if (request.touchHeap()) {
            HeapToucher.touch(monitors);
        }
        load.beginTurn();
        long start = System.nanoTime();
        boolean first = !inRound;
        if (!inRound || request.round() != SampleRequest.Round.SAME) {
            if (inRound) {
                measurer.end(Teardown.ROUND, secondaries);
                secondaries.closePreviousTurn();
            }
            measurer.beginRound(request.round() == SampleRequest.Round.NEW_WARMUP);
            inRound = true;
        }
        long before = setUpNanos + System.nanoTime() - start;
        long[] samples = measurer.sample(request, secondaries);
        if (first && withSetUp) {
            samples[Signal.NANOS] += before;
            samples[Signal.SPAN_NANOS] += before;
            samples[Signal.CPU_NANOS] = Signal.ABSENT;
        }
        long elapsed = System.nanoTime() - start;
        Load seen = load.endTurn();
        return new Turn(samples, elapsed, load.compilerNanos(), seen, secondaries.drain());
    }

    /** Ends the round and runs the fork-level teardown. The turn that it returns has only that round's counters. */
    public Turn finish() throws Throwable {
        if (inRound) {
            measurer.end(Teardown.LAST_ROUND, secondaries);
        }
        measurer.end(Teardown.FORK, secondaries);
        secondaries.closePreviousTurn();
        return new Turn(new long[0], 0, 0, Load.UNKNOWN, secondaries.drain());
    }

    @Override
    public void close() throws IOException {
        measurer.close();
        load.close();
        monitors.close();
    }
}
