package dev.mark9.internal.worker.sampler;

import dev.mark9.internal.worker.monitor.Monitors;
import dev.mark9.internal.worker.protocol.SecondaryResults;
import dev.mark9.internal.worker.protocol.Signal;
import dev.mark9.internal.worker.state.Invoker;

/** Times calls one by one, so that the time, allocation and collections of the fixtures between them are left out. */
final class CallTimer {
    private final Invoker invoker;
    private final Monitors monitors;
    private final int timedCalls;
    private long made;
    private long nanos;
    private long bytes;
    private long gcCount;
    private long gcMillis;

    /** Makes a timer that keeps a timing of every so many calls, or none if that is 0. */
    CallTimer(Invoker invoker, Monitors monitors, int timedCalls) {
        this.timedCalls = timedCalls;
        this.invoker = invoker;
        this.monitors = monitors;
    }

    void time(int calls, SecondaryResults secondaries) throws Throwable {
        nanos = 0;
        bytes = 0;
        gcCount = 0;
        gcMillis = 0;
        int step = Math.max(1, timedCalls);
        for (made = 0; made < calls; made += step) {
            long earlier = nanos;
            if (invoker.hasCallFixtures()) {
                for (int i = 0; i < step; i++) {
                    timeOne();
                }
            } else {
                nanos += invoker.call(step);
            }
            if (timedCalls > 0) {
                secondaries.record(nanos - earlier);
            }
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
