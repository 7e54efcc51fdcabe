package dev.mark9.internal.samples;

import dev.mark9.internal.worker.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * A turn, placed in its fork's life.
 *
 * @param endNanos the time that the fork had spent in turns when this one ended
 * @param endCalls the timed calls that it had made by then
 */
public record Lap(
        List<Sample> samples, long elapsedNanos, long compilerNanos, long endNanos, long endCalls, long[] extras) {

    /** The turn that follows the given ones. */
    public static Lap after(List<Lap> earlier, Turn turn) {
        List<Sample> samples = IntStream.range(0, turn.size())
                .mapToObj(row -> Sample.of(turn, row))
                .toList();
        Lap last = earlier.isEmpty() ? null : earlier.get(earlier.size() - 1);
        return new Lap(
                samples,
                turn.elapsedNanos(),
                turn.compilerNanos(),
                (last == null ? 0 : last.endNanos) + turn.elapsedNanos(),
                (last == null ? 0 : last.endCalls) + sum(samples, Sample::calls),
                turn.extras());
    }

    public static List<Sample> samplesOf(List<Lap> laps) {
        List<Sample> all = new ArrayList<>();
        laps.forEach(lap -> all.addAll(lap.samples));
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

    Lap asRead() {
        return new Lap(
                samples.stream().map(Sample::asRead).toList(), elapsedNanos, compilerNanos, endNanos, endCalls, extras);
    }

    public long startNanos() {
        return endNanos - elapsedNanos;
    }

    /** Whether most of its samples met new pages, as they do while the heap grows. */
    public boolean faulting() {
        return 2 * sum(samples, sample -> sample.has(Taint.PAGE_FAULTS) ? 1 : 0) > samples.size();
    }
}
