package dev.mark9.internal.worker;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Measures on the calling thread. Forks keep this class and its monitors interpreted: that costs a few microseconds
 * between samples, whereas compiling them would look like a benchmark that is still warming up.
 */
final class Sampler implements Measurer {
    private final Actor actor;
    private final Monitors monitors;
    private final @Nullable CoreProbe probe;
    private final CallTimer callTimer;
    private final boolean eachCall;
    private final long[] before = new long[Signal.COUNTERS];
    private final long[] after = new long[Signal.COUNTERS];
    private final long[] row = new long[Signal.COLUMNS];
    private long[] rows = new long[0];

    Sampler(Actor actor, Monitors monitors, Job job) {
        this.actor = actor;
        this.monitors = monitors;
        this.probe = job.probe() > 0 ? new CoreProbe(job.probe()) : null;
        this.eachCall = job.timedCalls() > 0;
        this.callTimer = new CallTimer(actor, monitors, job.timedCalls());
        monitors.read(before); // links the native methods, which would otherwise load classes in the first sample
    }

    @Override
    public void beginRound(boolean warmup) throws ReflectiveOperationException {
        actor.beginRound(warmup);
    }

    @Override
    public void end(Teardown step, Extras extras) throws ReflectiveOperationException {
        actor.end(step, extras);
    }

    @Override
    public long[] sample(Order order, Extras extras) throws Throwable {
        if (rows.length < order.maxSamples() * Signal.COLUMNS) {
            rows = new long[order.maxSamples() * Signal.COLUMNS];
        }
        actor.call(order.leadInCalls());
        long start = System.nanoTime();
        long ratio = probe == null ? Signal.ABSENT : probe.read();
        int taken = 0;

        do {
            if (taken > 0 && order.round() == Order.Round.EACH_SAMPLE) {
                actor.end(Teardown.ROUND, extras);
                extras.countRound();
                actor.beginRound(false);
                ratio = probe == null ? Signal.ABSENT : probe.read();
            }
            if (order.restartIndex()) {
                actor.restartIndex();
            }
            take(order.calls(), extras);

            row[Signal.PROBE_BEFORE] = ratio;
            ratio = probe == null ? Signal.ABSENT : probe.read();
            row[Signal.PROBE_AFTER] = ratio;
            row[Signal.PACE_NANOS] = probe == null || ratio == Signal.ABSENT ? Signal.ABSENT : probe.paceNanos();
            System.arraycopy(row, 0, rows, taken++ * Signal.COLUMNS, Signal.COLUMNS);
        } while (taken < order.maxSamples() && System.nanoTime() - start < order.nanos());

        return Arrays.copyOf(rows, taken * Signal.COLUMNS);
    }

    private void take(int calls, Extras extras) throws Throwable {
        long start = System.nanoTime();
        row[Signal.CALLS] = calls;
        boolean fixtures = actor.hasCallFixtures();
        if (eachCall || (fixtures && calls > 1)) {
            actor.activity.begin(Actor.BENCHMARK);
            monitors.read(before);
            callTimer.time(calls, extras);
            monitors.read(after);
            subtract();
            callTimer.fill(row);
        } else {
            // One call with fixtures comes here too: with the monitors read inside them, its signals are exact.
            actor.beforeCall();
            monitors.read(before);
            row[Signal.NANOS] = actor.time(calls);
            monitors.read(after);
            actor.afterCall();
            subtract();
        }
        row[Signal.SPAN_NANOS] = fixtures || eachCall ? System.nanoTime() - start : row[Signal.NANOS];
        Runtime runtime = Runtime.getRuntime();
        row[Signal.HEAP_BYTES] =
                row[Signal.GC_COUNT] > 0 ? runtime.totalMemory() - runtime.freeMemory() : Signal.ABSENT;
    }

    private void subtract() {
        for (int i = 0; i < Signal.COUNTERS; i++) {
            row[i] = before[i] < 0 || after[i] < 0 ? Signal.ABSENT : Math.max(0, after[i] - before[i]);
        }
    }

    @Override
    public void close() {}
}
