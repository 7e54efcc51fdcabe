package dev.mark9.internal.judge.noise;

import dev.mark9.internal.fork.worker.protocol.Load;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A turn, placed in its fork's life.
 *
 * @param endNanos the time that the fork had spent in turns when this one ended
 * @param endCalls the timed calls that it had made by then
 * @param helperNanos the CPU time that the fork's other threads used beside the measuring one, outside collector pauses
 */
public record SampleBatch(
        List<Sample> samples,
        long elapsedNanos,
        long compilerNanos,
        long endNanos,
        long endCalls,
        long helperNanos,
        Load load,
        long[] secondaries) {
    /** Other threads that work for this share of the time are part of what is measured. */
    private static final double HELPED = 0.1;

    /** The turn that follows the given ones. */
    public static SampleBatch after(List<SampleBatch> earlier, Turn turn) {
        long paused = total(turn, Signal.GC_COUNT) + total(turn, Signal.GC_MILLIS);
        long helperNanos = Math.max(
                0, turn.load().helperNanos() - paused * 1_000_000 * turn.load().cores());
        // The measuring thread can have waited behind its own process's threads for as long as those ran.
        double foreignShare = Math.max(0, 1 - (double) helperNanos / Math.max(1, total(turn, Signal.WAIT_NANOS)));
        long[] calm = Probe.calmNanos(turn);
        List<Sample> samples = IntStream.range(0, turn.size())
                .mapToObj(row -> Sample.of(turn, row, foreignShare, calm[row]))
                .toList();
        SampleBatch last = earlier.isEmpty() ? null : earlier.get(earlier.size() - 1);
        return new SampleBatch(
                samples,
                turn.elapsedNanos(),
                turn.compilerNanos(),
                (last == null ? 0 : last.endNanos) + turn.elapsedNanos(),
                (last == null ? 0 : last.endCalls) + sum(samples, Sample::calls),
                helperNanos,
                turn.load(),
                turn.secondaries());
    }

    /** Reads a turn of a fork that compiles in the foreground, and takes out the time that its samples waited for the compiler. */
    public static SampleBatch withoutStalls(List<SampleBatch> earlier, Turn turn) {
        SampleBatch batch = after(earlier, turn);
        long[] blocked = IntStream.range(0, turn.size())
                .mapToLong(row -> blockedNanos(batch.samples.get(row), turn, row))
                .toArray();
        // The benchmark may block by itself too. Handing a method over takes about as long as C1 does to compile it.
        double share = Math.min(
                1,
                3.0
                        * (double) turn.compilerNanos()
                        / (double) Math.max(1, LongStream.of(blocked).sum()));
        return batch.with(IntStream.range(0, turn.size())
                .mapToObj(row -> share * (double) blocked[row] > 0
                        ? batch.samples.get(row).stalled((long) (share * (double) blocked[row]))
                        : batch.samples.get(row))
                .toList());
    }

    /** Where the scheduler keeps no account of the timed part, only the compiler's own milliseconds are known. */
    private static long blockedNanos(Sample sample, Turn turn, int row) {
        long switches = turn.get(row, Signal.SWITCHES);
        long cpu = turn.get(row, Signal.CPU_NANOS);
        return switches == Signal.ABSENT || cpu == Signal.ABSENT
                ? Math.min(
                        sample.ownNanos(),
                        sample.timedPartOf(Math.max(0, turn.get(row, Signal.JIT_MILLIS)) * 1_000_000))
                : switches == 0 ? 0 : Math.max(0, sample.ownNanos() - cpu);
    }

    private static long total(Turn turn, int signal) {
        long total = 0;
        for (int row = 0; row < turn.size(); row++) {
            total += Math.max(0, turn.get(row, signal));
        }
        return total;
    }

    /** Whether the benchmark's own threads were at work beside it. The probe would take them for a neighbour. */
    public static boolean helped(List<SampleBatch> batches) {
        return (double) batches.stream().mapToLong(SampleBatch::helperNanos).sum()
                > HELPED
                        * (double) batches.stream()
                                .mapToLong(SampleBatch::elapsedNanos)
                                .sum();
    }

    public static List<Sample> samplesOf(List<SampleBatch> batches) {
        List<Sample> all = new ArrayList<>();
        batches.forEach(batch -> all.addAll(batch.samples));
        return all;
    }

    public static long sum(List<Sample> samples, ToLongFunction<Sample> column) {
        long sum = 0;
        for (Sample sample : samples) {
            sum += column.applyAsLong(sample);
        }
        return sum;
    }

    /** The wall time of its samples. That of several threads adds up to more than the turn. */
    public long sampledNanos() {
        return Math.max(1, Math.min(elapsedNanos, sum(samples, Sample::spanNanos)));
    }

    public SampleBatch asRead() {
        return with(samples.stream().map(Sample::asRead).toList());
    }

    private SampleBatch with(List<Sample> others) {
        return new SampleBatch(others, elapsedNanos, compilerNanos, endNanos, endCalls, helperNanos, load, secondaries);
    }

    public long startNanos() {
        return endNanos - elapsedNanos;
    }

    /** Whether most of its samples met new pages, as they do while the heap grows. */
    public boolean faulting() {
        return 2 * sum(samples, sample -> sample.has(Taint.PAGE_FAULTS) ? 1 : 0) > samples.size();
    }
}
