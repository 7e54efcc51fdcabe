package dev.mark9.internal.judge.noise;

import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;

/**
 * One timed batch of calls, with its signals read.
 *
 * @param ownNanos the time less collector pauses and less the time that other processes kept the thread off its core
 * @param spanNanos the time with the call-ratio fixtures
 * @param taints a set of {@link Taint} bits, without {@link Taint#BUSY_CORE},  which depends on what is learned later
 * @param calmNanos how long before it and after it the probe's readings stayed as they were, within its turn
 */
public record Sample(
        long calls,
        long nanos,
        long ownNanos,
        long pauseNanos,
        long spanNanos,
        int taints,
        long gcCount,
        long bytes,
        long faults,
        long heapBytes,
        long probeBefore,
        long probeAfter,
        long paceNanos,
        long calmNanos) {

    /** What a fault may cost, at the dear end: 7.5 µs has been measured in a virtual machine. */
    public static final long FAULT_NANOS = 10_000;
    /** A fault or a wait that cannot be this share of a sample does not taint it; otherwise all long ones would be. */
    private static final double NEGLIGIBLE = 0.01;
    /** The clock and the CPU counter are not read at the same instant. */
    private static final long STEAL_SLACK_NANOS = 10_000;

    private static final long MILLI = 1_000_000;
    private static final long PAGE_BYTES = 4096;
    /** Code or stack that is reached for the first time faults fewer pages than this. */
    private static final long MANY_FAULTS = 32;

    /**
     * Reads one row.
     *
     * @param foreignShare how much of its wait for a core was behind other processes; the rest is the benchmark's cost
     */
    static Sample of(Turn turn, int row, double foreignShare, long calmNanos) {
        long nanos = Math.max(1, turn.get(row, Signal.NANOS));
        long gcCount = turn.get(row, Signal.GC_COUNT);
        long wait = (long) (foreignShare * (double) Math.max(0, turn.get(row, Signal.WAIT_NANOS)));
        long switches = turn.get(row, Signal.SWITCHES);
        // Where the scheduler keeps no account, CPU time moves in steps that are longer than a sample.
        long cpu = switches == Signal.ABSENT ? Signal.ABSENT : turn.get(row, Signal.CPU_NANOS);
        // A wait longer than the timing itself fell outside it.
        long lost = wait < nanos ? wait : 0;
        if (switches == 0 && cpu >= 0 && nanos - cpu > STEAL_SLACK_NANOS) {
            lost = nanos - cpu; // it never left the core, so the hypervisor took the core away
        }
        long pause = 0;
        if (gcCount > 0) {
            // The beans count whole milliseconds; the time off the core says where in that range the pause lies.
            long counted = turn.get(row, Signal.GC_MILLIS) * MILLI;
            pause = cpu < 0
                    ? Math.min(counted, nanos - lost)
                    : Math.min(counted + MILLI, Math.max(0, nanos - lost - cpu));
        }
        long faults = turn.get(row, Signal.FAULTS);
        int taints = (gcCount > 0 ? Taint.GC.bit() : 0)
                | (turn.get(row, Signal.JIT_MILLIS) > 0 ? Taint.JIT.bit() : 0)
                | (turn.get(row, Signal.CLASSES) > 0 ? Taint.CLASS_LOADING.bit() : 0)
                | (faults * FAULT_NANOS > NEGLIGIBLE * (double) nanos ? Taint.PAGE_FAULTS.bit() : 0)
                | (Math.max(wait, lost) > NEGLIGIBLE * (double) nanos ? Taint.PREEMPTED.bit() : 0);
        return new Sample(
                turn.get(row, Signal.CALLS),
                nanos,
                Math.max(1, nanos - lost - pause),
                pause,
                Math.max(nanos, turn.get(row, Signal.SPAN_NANOS)),
                taints,
                gcCount,
                turn.get(row, Signal.BYTES),
                faults,
                turn.get(row, Signal.HEAP_BYTES),
                turn.get(row, Signal.PROBE_BEFORE),
                turn.get(row, Signal.PROBE_AFTER),
                turn.get(row, Signal.PACE_NANOS),
                calmNanos);
    }

    /** The part of a delay somewhere in its span that is expected to have fallen into its timed part. */
    long timedPartOf(long delayNanos) {
        return (long) ((double) delayNanos * (double) nanos / (double) spanNanos);
    }

    /** A copy without the time that the sample waited for a compilation. */
    Sample stalled(long stallNanos) {
        return new Sample(
                calls,
                nanos,
                Math.max(1, ownNanos - stallNanos),
                pauseNanos,
                spanNanos,
                taints | Taint.JIT.bit(),
                gcCount,
                bytes,
                faults,
                heapBytes,
                probeBefore,
                probeAfter,
                paceNanos,
                calmNanos);
    }

    /** As the clock read it, with nothing taken out. */
    public Sample asRead() {
        return new Sample(
                calls,
                nanos,
                nanos,
                0,
                spanNanos,
                0,
                gcCount,
                bytes,
                faults,
                heapBytes,
                probeBefore,
                probeAfter,
                paceNanos,
                calmNanos);
    }

    public boolean has(Taint taint) {
        return taint.in(taints);
    }

    /** Whether it met far more new pages than its objects could fill, so that a growing heap is not the cause. */
    boolean faultsOutsideHeap() {
        return faults >= MANY_FAULTS && spanNanos == nanos && bytes >= 0 && !explains(bytes, faults);
    }

    /** Whether allocating so many bytes in a growing heap could cause so many faults. */
    public static boolean explains(long bytes, long faults) {
        return faults * PAGE_BYTES <= 4 * bytes;
    }

    /** What it would have taken undisturbed, with its fixtures and its collections. */
    public long workNanos() {
        return spanNanos - nanos + ownNanos + pauseNanos;
    }

    public double ownPerCall() {
        return (double) ownNanos / calls;
    }
}
