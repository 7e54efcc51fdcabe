package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.common.stats.Variance;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Figures that were measured in pairs, so that what the two of a pair share cancels. */
record Pairs(double[] before, double[] after) {
    /** A pair is wild when it is this many of the others' standard deviations away from them. Leaving it out passes 0.9 points more of resampled harmless cases. */
    private static final double WILD = 6;

    int size() {
        return before.length;
    }

    private double[] logs() {
        return IntStream.range(0, size()).mapToDouble(this::log).toArray();
    }

    /** The logarithm of one pair's ratio. */
    double log(int pair) {
        return Math.log(after[pair] / before[pair]);
    }

    /** The mean of those logarithms. */
    double change() {
        return Stats.mean(logs());
    }

    /** How those logarithms vary. */
    Variance variance() {
        return new Variance(Math.pow(Stats.sd(logs()), 2), size() - 1);
    }

    Pairs without(int pair) {
        return new Pairs(without(before, pair), without(after, pair));
    }

    private static double[] without(double[] figures, int pair) {
        return IntStream.range(0, figures.length)
                .filter(i -> i != pair)
                .mapToDouble(i -> figures[i])
                .toArray();
    }

    /** The one pair that lies far from all the others, if there is one. Two such pairs hide each other, and both count. */
    OptionalInt wild(Variance prior) {
        double mean = change();
        int furthest = IntStream.range(0, size())
                .boxed()
                .max(Comparator.comparingDouble(pair -> Math.abs(log(pair) - mean)))
                .orElseThrow();
        Pairs others = without(furthest);
        return Math.abs(log(furthest) - others.change())
                        > WILD * Math.sqrt(others.variance().moderated(prior).value())
                ? OptionalInt.of(furthest)
                : OptionalInt.empty();
    }

    /** The ratio of the two means, for counts, which can be 0 in some forks. */
    Interval ratioOfMeans(double alpha) {
        double meanBefore = Stats.mean(before);
        double meanAfter = Stats.mean(after);
        double[] differences = IntStream.range(0, size())
                .mapToDouble(i -> after[i] / meanAfter - before[i] / meanBefore)
                .toArray();
        return Interval.around(
                meanAfter / meanBefore,
                new Variance(Math.pow(Stats.sd(differences), 2), size() - 1).bound(size(), alpha));
    }
}
