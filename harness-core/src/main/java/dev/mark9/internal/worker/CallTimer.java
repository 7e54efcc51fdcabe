package dev.mark9.internal.worker;

import dev.mark9.Level;

/** Times calls one by one, so that the time, allocation and collections of the fixtures between them are left out. */
final class CallTimer {
    private final Actor actor;
    private final Monitors monitors;
    private long nanos;
    private long bytes;
    private long gcCount;
    private long gcMillis;

    CallTimer(Actor actor, Monitors monitors) {
        this.actor = actor;
        this.monitors = monitors;
    }

    void time(int calls) throws Throwable {
        nanos = 0;
        bytes = 0;
        gcCount = 0;
        gcMillis = 0;
        for (int i = 0; i < calls; i++) {
            timeOne();
        }
    }

    private void timeOne() throws Throwable {
        actor.setUp(Level.CALL);
        long countBefore = monitors.gcCount();
        long millisBefore = monitors.gcMillis();
        long bytesBefore = monitors.bytes();
        nanos += actor.time(1);
        bytes += monitors.bytes() - bytesBefore;
        long collections = monitors.gcCount() - countBefore;
        if (collections > 0) {
            gcCount += collections;
            gcMillis += monitors.gcMillis() - millisBefore;
        }
        actor.tearDown(Level.CALL);
    }

    /** Replaces the columns of a sample that would otherwise count the fixtures. */
    void fill(long[] row) {
        row[Signal.NANOS] = nanos;
        row[Signal.BYTES] = row[Signal.BYTES] < 0 ? Signal.ABSENT : bytes;
        row[Signal.GC_COUNT] = gcCount;
        row[Signal.GC_MILLIS] = gcMillis;
        row[Signal.CPU_NANOS] = Signal.ABSENT;
    }
}
