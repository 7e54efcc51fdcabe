package dev.mark9.internal.fork.worker.sampler;

import dev.mark9.internal.fork.worker.monitor.CoreProbe;
import dev.mark9.internal.fork.worker.monitor.Monitors;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.SecondaryResults;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.state.Invoker;
import dev.mark9.internal.fork.worker.state.Stopwatch;
import dev.mark9.internal.fork.worker.state.Teardown;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Measures on the calling thread. Forks keep this class and its monitors interpreted: that costs a few microseconds
 * between samples, whereas compiling them would look like a benchmark that is still warming up.
 */
final class Sampler implements Measurer {
    private final Invoker invoker;
    private final Monitors monitors;
    private final @Nullable CoreProbe probe;
    private final CallTimer callTimer;
    private final boolean eachCall;
    private final long[] before = new long[Signal.COUNTERS];
    private final long[] after = new long[Signal.COUNTERS];
    private final long[] row = new long[Signal.COLUMNS];
    private long[] rows = new long[0];

    Sampler(Invoker invoker, Monitors monitors, Job job) {
        this.invoker = invoker;
        this.monitors = monitors;
        this.probe = job.probe() > 0 ? new CoreProbe(job.probe()) : null;
        this.eachCall = job.timedCalls() > 0;
        this.callTimer = new CallTimer(invoker, monitors, job);
        monitors.read(before); // links the native methods, which would otherwise load classes in the first sample
    }

    @Override
    public void beginRound(boolean warmup) throws ReflectiveOperationException {
        invoker.beginRound(warmup);
        callTimer.beginRound(warmup);
    }

    @Override
    public void end(Teardown step, SecondaryResults secondaries) throws ReflectiveOperationException {
        invoker.end(step, secondaries);
    }

    @Override
    public long[] sample(SampleRequest request, SecondaryResults secondaries) throws Throwable {
        if (rows.length < request.maxSamples() * Signal.COLUMNS) {
            rows = new long[request.maxSamples() * Signal.COLUMNS];
        }
        invoker.call(request.leadInCalls());
        long start = System.nanoTime();
        long ratio = probe == null ? Signal.ABSENT : probe.read();
        int taken = 0;

        do {
            if (taken > 0 && request.round() == SampleRequest.Round.EACH_SAMPLE) {
                invoker.end(Teardown.ROUND, secondaries);
                secondaries.countRound();
                invoker.beginRound(false);
                ratio = probe == null ? Signal.ABSENT : probe.read();
            }
            if (request.restartIndex()) {
                invoker.restartIndex();
            }
            take(request.calls(), secondaries);

            row[Signal.PROBE_BEFORE] = ratio;
            ratio = probe == null ? Signal.ABSENT : probe.read();
            row[Signal.PROBE_AFTER] = ratio;
            row[Signal.PACE_NANOS] = probe == null || ratio == Signal.ABSENT ? Signal.ABSENT : probe.paceNanos();
            System.arraycopy(row, 0, rows, taken++ * Signal.COLUMNS, Signal.COLUMNS);
        } while (taken < request.maxSamples() && System.nanoTime() - start < request.nanos());

        return Arrays.copyOf(rows, taken * Signal.COLUMNS);
    }

    private void take(int calls, SecondaryResults secondaries) throws Throwable {
        Stopwatch.takeReported();
        long start = System.nanoTime();
        row[Signal.CALLS] = calls;
        boolean fixtures = invoker.hasCallFixtures();
        if (eachCall || (fixtures && calls > 1)) {
            invoker.activity.begin(Invoker.BENCHMARK);
            monitors.read(before);
            callTimer.time(calls, secondaries);
            monitors.read(after);
            subtract();
            callTimer.fill(row);
        } else {
            // One call with fixtures comes here too: with the monitors read inside them, its signals are exact.
            invoker.beforeCall();
            monitors.read(before);
            row[Signal.NANOS] = invoker.time(calls);
            monitors.read(after);
            invoker.afterCall();
            subtract();
        }
        row[Signal.SPAN_NANOS] = fixtures || eachCall ? System.nanoTime() - start : row[Signal.NANOS];
        narrowTo(Stopwatch.takeReported());
        Runtime runtime = Runtime.getRuntime();
        row[Signal.HEAP_BYTES] =
                row[Signal.GC_COUNT] > 0 ? runtime.totalMemory() - runtime.freeMemory() : Signal.ABSENT;
    }

    /** Of a unit test only the project's part is timed, and the rest is like a fixture. */
    private void narrowTo(long own) {
        if (own == Stopwatch.NONE) {
            return;
        }
        long rest = row[Signal.SPAN_NANOS] - own;
        if (row[Signal.WAIT_NANOS] > 0 && rest > 0) {
            // Nothing says when the thread was kept off its core, so the timed part gets its share of that.
            row[Signal.WAIT_NANOS] = (long) ((double) row[Signal.WAIT_NANOS] * own / (own + rest));
        }
        // A wait for the compiler is no work, and could not be told from work outside the timed part.
        boolean stalled = row[Signal.JIT_MILLIS] > 0 && row[Signal.CPU_NANOS] != Signal.ABSENT;
        row[Signal.SPAN_NANOS] = own + (stalled ? Math.min(rest, row[Signal.CPU_NANOS]) : rest);
        row[Signal.NANOS] = own;
        row[Signal.CPU_NANOS] = Signal.ABSENT;
        if (row[Signal.GC_MILLIS] * 1_000_000 > own) {
            row[Signal.GC_COUNT] = 0;
            row[Signal.GC_MILLIS] = 0;
        }
    }

    private void subtract() {
        for (int i = 0; i < Signal.COUNTERS; i++) {
            row[i] = before[i] < 0 || after[i] < 0 ? Signal.ABSENT : Math.max(0, after[i] - before[i]);
        }
    }

    @Override
    public void close() {}
}
