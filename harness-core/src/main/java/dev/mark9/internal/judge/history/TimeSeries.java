package dev.mark9.internal.judge.history;

import dev.mark9.internal.common.stats.ChangePoint;
import dev.mark9.internal.common.stats.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * The logs of one case's times in the order of the runs. Its noise is taken from the differences between neighbours,
 * which steps, inclines and stray runs hardly touch.
 */
final class TimeSeries {
    static final int MIN_RUNS = 5;

    /** The chance of a false alarm of each kind, in the whole history. */
    private static final double ALPHA = 0.01;

    private static final double MIN_NOISE = 0.001;
    private static final double STRAY = 4;
    private static final int MIN_SIDE = 2;
    private static final int RECENT = 20;

    final double noise;

    private final double[] logs;
    private final double least;
    private final int cases;

    /** A change that is complete at an index. */
    record Change(int index, double ratio) {}

    /**
     * Takes at least {@link #MIN_RUNS} values.
     *
     * @param threshold the least change that counts, as a share
     * @param cases the tracks that are examined in all
     */
    TimeSeries(double[] values, double threshold, int cases) {
        this.least = Math.log1p(threshold);
        this.cases = cases;
        int n = values.length;
        double[] jumps = IntStream.range(1, n)
                .mapToDouble(i -> Math.abs(values[i] - values[i - 1]))
                .toArray();
        double rough = Math.max(MIN_NOISE, Stats.median(jumps) * 1.4826);
        noise = Math.max(
                MIN_NOISE,
                Math.sqrt(Arrays.stream(jumps)
                        .filter(jump -> jump <= STRAY * rough)
                        .map(jump -> jump * jump / 2)
                        .average()
                        .orElseThrow()));
        // One stray run is no step, so each value is held near the range of its neighbours.
        logs = IntStream.range(0, n)
                .mapToDouble(i -> {
                    double left = values[i == 0 ? 1 : i - 1];
                    double right = values[i == n - 1 ? n - 2 : i + 1];
                    return Math.max(
                            Math.min(left, right) - STRAY * noise,
                            Math.min(Math.max(left, right) + STRAY * noise, values[i]));
                })
                .toArray();
    }

    private double critical(int tests) {
        return Stats.t(logs.length * 2 / 3.0, ALPHA / tests / cases);
    }

    List<Change> steps() {
        List<Integer> bounds = bounds();
        return IntStream.range(1, bounds.size() - 1)
                .mapToObj(i -> new Change(
                        bounds.get(i),
                        Math.exp(level(bounds.get(i), bounds.get(i + 1)) - level(bounds.get(i - 1), bounds.get(i)))))
                .filter(change -> Math.abs(Math.log(change.ratio())) > least)
                .toList();
    }

    /** Where each level begins, and the end. */
    private List<Integer> bounds() {
        List<Integer> bounds = new ArrayList<>(List.of(0));
        split(0, logs.length, critical(logs.length), bounds);
        return bounds;
    }

    private void split(int from, int to, double critical, List<Integer> bounds) {
        double[] part = Arrays.copyOfRange(logs, from, to);
        // Beside another step a level may last one run, but one run at either end of the history proves nothing.
        Optional<ChangePoint> point = ChangePoint.best(part, from == 0 ? MIN_SIDE : 1, to == logs.length ? MIN_SIDE : 1)
                .filter(best -> Math.sqrt(best.explained() * squares(part)) >= critical * noise);
        if (point.isEmpty()) {
            bounds.add(to);
        } else {
            split(from, from + point.get().index(), critical, bounds);
            split(from + point.get().index(), to, critical, bounds);
        }
    }

    /** The change from end to end, if a straight line accounts for the series better than steps do. */
    OptionalDouble incline() {
        SimpleRegression line = new SimpleRegression();
        IntStream.range(0, logs.length).forEach(i -> line.addData(i, logs[i]));
        List<Integer> bounds = bounds();
        double stepped = IntStream.range(1, bounds.size())
                .mapToDouble(i -> squares(Arrays.copyOfRange(logs, bounds.get(i - 1), bounds.get(i))))
                .sum();
        // By Schwarz's criterion: a step has a place and a height, and a line only a slope.
        double penalty = noise * noise * Math.log(logs.length) * (2 * (bounds.size() - 2) - 1);
        double change = line.getSlope() * (logs.length - 1);
        return line.getSumSquaredErrors() <= stepped + penalty
                        && Math.abs(change) > least
                        && Math.abs(line.getSlope()) > critical(1) * line.getSlopeStdErr()
                ? OptionalDouble.of(Math.exp(change))
                : OptionalDouble.empty();
    }

    /** A further value's ratio to the series's latest level, if noise cannot explain it. */
    OptionalDouble surprise(double value) {
        List<Integer> bounds = bounds();
        int from = Math.max(bounds.get(bounds.size() - 2), logs.length - RECENT);
        double change = value - level(from, logs.length);
        return Math.abs(change)
                        > Math.max(least, critical(1) * noise * Math.sqrt(1 + Math.PI / 2 / (logs.length - from)))
                ? OptionalDouble.of(Math.exp(change))
                : OptionalDouble.empty();
    }

    private double level(int from, int to) {
        return Stats.median(Arrays.copyOfRange(logs, from, to));
    }

    private static double squares(double[] values) {
        return Math.pow(Stats.sd(values), 2) * (values.length - 1);
    }
}
