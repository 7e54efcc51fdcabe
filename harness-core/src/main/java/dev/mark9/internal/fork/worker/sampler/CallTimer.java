package dev.mark9.internal.fork.worker.sampler;

import dev.mark9.internal.fork.worker.monitor.Monitors;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SecondaryResults;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.state.InFlight;
import dev.mark9.internal.fork.worker.state.Invoker;
import org.jspecify.annotations.Nullable;

/** Times calls one by one, so that the time, allocation and collections of the fixtures between them are left out. */
final class CallTimer {
    private final Invoker invoker;
    private final Monitors monitors;
    private final int timedCalls;
    private final long periodPicos;
    private final InFlight flights = new InFlight();
    private @Nullable Schedule schedule;
    private long made;
    private long nanos;
    private long bytes;
    private long gcCount;
    private long gcMillis;

    CallTimer(Invoker invoker, Monitors monitors, Job job) {
        timedCalls = job.timedCalls();
        periodPicos = job.periodPicos();
        this.invoker = invoker;
        this.monitors = monitors;
    }

    /** A warm-up runs at full speed, whatever the rate. */
    void beginRound(boolean warmup) {
        schedule = periodPicos > 0 && !warmup ? new Schedule(periodPicos, monitors) : null;
    }

    void time(int calls, SecondaryResults secondaries) throws Throwable {
        nanos = 0;
        bytes = 0;
        gcCount = 0;
        gcMillis = 0;
        int step = Math.max(1, timedCalls);
        if (schedule != null) {
            schedule.resume();
        }
        for (made = 0; made < calls; ) {
            long earlier = nanos;
            long late = schedule == null ? 0 : schedule.awaitNext();
            if (invoker.hasCallFixtures()) {
                for (int i = 0; i < step; i++) {
                    timeOne();
                }
            } else if (schedule == null) {
                nanos += invoker.call(step);
            } else {
                flights.open(System.nanoTime() - late);
                long took = invoker.call(step);
                if (flights.close()) {
                    recordEnded(secondaries);
                    continue;
                }
                nanos += took;
            }
            nanos += late;
            made += step;
            if (timedCalls > 0) {
                secondaries.record(nanos - earlier);
            }
        }
        if (schedule != null) {
            schedule.stop();
        }
    }

    /** A call that is in flight belongs to the sample in which it ends. */
    private void recordEnded(SecondaryResults secondaries) throws Throwable {
        for (long latency = flights.next(); latency >= 0; latency = flights.next()) {
            nanos += latency;
            made++;
            secondaries.record(latency);
        }
    }

    private void timeOne() throws Throwable {
        invoker.beforeCall();
        long countBefore = monitors.gcCount();
        long millisBefore = monitors.gcMillis();
        long bytesBefore = monitors.bytes();
        nanos += invoker.time(1);
        bytes += Math.max(0, monitors.bytes() - bytesBefore);
        long collections = monitors.gcCount() - countBefore;
        if (collections > 0) {
            gcCount += collections;
            gcMillis += monitors.gcMillis() - millisBefore;
        }
        invoker.afterCall();
    }

    /** Replaces the columns of a sample that would otherwise count the fixtures. */
    void fill(long[] row) {
        row[Signal.CALLS] = made;
        row[Signal.NANOS] = nanos;
        row[Signal.CPU_NANOS] = Signal.ABSENT;
        if (invoker.hasCallFixtures()) {
            row[Signal.BYTES] = row[Signal.BYTES] < 0 ? Signal.ABSENT : bytes;
            row[Signal.GC_COUNT] = gcCount;
            row[Signal.GC_MILLIS] = gcMillis;
        }
    }
}
