package dev.mark9.internal.judge.estimate;

import dev.mark9.internal.common.stats.ChangePoint;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.SampleFilter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A fork's level over time: for each turn that has clean samples, the log of their median.
 *
 * @param batches the index of each value's turn
 * @param paces the log of each turn's pace, which follows the processor's clock; 0 without the probe
 */
public record Levels(int[] batches, double[] logs, double[] paces) {
    private static final int MIN_SIDE = 3;

    /** The levels of the turns from {@code from} on. */
    public static Levels of(List<SampleBatch> all, int from, SampleFilter filter) {
        IntStream.Builder batches = IntStream.builder();
        DoubleStream.Builder logs = DoubleStream.builder();
        DoubleStream.Builder paces = DoubleStream.builder();
        for (int i = from; i < all.size(); i++) {
            List<Sample> clean = filter.clean(all.get(i).samples());
            // A turn with only a stray clean sample was disturbed throughout.
            if (!clean.isEmpty() && 4 * clean.size() >= all.get(i).samples().size()) {
                batches.add(i);
                paces.add(filter.logPace(clean.get(clean.size() / 2)));
                logs.add(Math.log(Stats.median(Stats.of(clean, filter::perCall))));
            }
        }
        return new Levels(
                batches.build().toArray(), logs.build().toArray(), paces.build().toArray());
    }

    /**
     * The likeliest place for a change of level.
     *
     * @param lastBefore the last turn at the old level
     * @param batch the first turn at the new level
     * @param ratio the median after over the median before, less what a change of clock speed explains
     */
    public record Shift(int lastBefore, int batch, double ratio, ChangePoint point) {}

    public Optional<Shift> shift() {
        return ChangePoint.best(logs, MIN_SIDE)
                .map(point -> new Shift(
                        batches[point.index() - 1],
                        batches[point.index()],
                        Math.exp(unexplained(point.index())),
                        point));
    }

    private double unexplained(int split) {
        double change = median(logs, split, logs.length) - median(logs, 0, split);
        double paced = change - (median(paces, split, logs.length) - median(paces, 0, split));
        return change * paced <= 0 ? 0 : Math.abs(paced) < Math.abs(change) ? paced : change;
    }

    /** The last quarter's level over the first's, if each quarter took a fair part of the way; otherwise 1. */
    public double drift() {
        int n = logs.length;
        if (n < 8) {
            return 1;
        }
        double[] quarters = IntStream.range(0, 4)
                .mapToDouble(i -> median(logs, i * n / 4, (i + 1) * n / 4))
                .toArray();
        double whole = quarters[3] - quarters[0];
        boolean even = IntStream.range(0, 3).allMatch(i -> (quarters[i + 1] - quarters[i]) / whole >= 0.1);
        return even ? Math.exp(whole) : 1;
    }

    private static double median(double[] values, int from, int to) {
        return Stats.median(Arrays.copyOfRange(values, from, to));
    }
}
