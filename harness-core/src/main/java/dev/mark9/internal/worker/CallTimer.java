package dev.mark9.internal.worker;

/** Times calls one by one, so that the time, allocation and collections of the fixtures between them are left out. */
final class CallTimer {
    private final Actor actor;
    private final Monitors monitors;
    private final int timedCalls;
    private long made;
    private long nanos;
    private long bytes;
    private long gcCount;
    private long gcMillis;

    /** Makes a timer that keeps a timing of every so many calls, or none if that is 0. */
    CallTimer(Actor actor, Monitors monitors, int timedCalls) {
        this.timedCalls = timedCalls;
        this.actor = actor;
        this.monitors = monitors;
    }

    void time(int calls, Extras extras) throws Throwable {
        nanos = 0;
        bytes = 0;
        gcCount = 0;
        gcMillis = 0;
        int step = Math.max(1, timedCalls);
        for (made = 0; made < calls; made += step) {
            long earlier = nanos;
            if (actor.hasCallFixtures()) {
                for (int i = 0; i < step; i++) {
                    timeOne();
                }
            } else {
                nanos += actor.call(step);
            }
            if (timedCalls > 0) {
                extras.record(nanos - earlier);
            }
        }
    }

    private void timeOne() throws Throwable {
        actor.beforeCall();
        long countBefore = monitors.gcCount();
        long millisBefore = monitors.gcMillis();
        long bytesBefore = monitors.bytes();
        nanos += actor.time(1);
        bytes += Math.max(0, monitors.bytes() - bytesBefore);
        long collections = monitors.gcCount() - countBefore;
        if (collections > 0) {
            gcCount += collections;
            gcMillis += monitors.gcMillis() - millisBefore;
        }
        actor.afterCall();
    }

    /** Replaces the columns of a sample that would otherwise count the fixtures. */
    void fill(long[] row) {
        row[Signal.CALLS] = made;
        row[Signal.NANOS] = nanos;
        row[Signal.CPU_NANOS] = Signal.ABSENT;
        if (actor.hasCallFixtures()) {
            row[Signal.BYTES] = row[Signal.BYTES] < 0 ? Signal.ABSENT : bytes;
            row[Signal.GC_COUNT] = gcCount;
            row[Signal.GC_MILLIS] = gcMillis;
        }
    }
}
