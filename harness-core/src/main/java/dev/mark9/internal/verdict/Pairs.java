package dev.mark9.internal.verdict;

import dev.mark9.internal.stats.Stats;
import dev.mark9.internal.stats.Variance;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Figures that were measured in pairs, so that what the two of a pair share cancels. */
record Pairs(double[] before, double[] after) {
    int size() {
        return before.length;
    }

    /** Those after the first so many. */
    Pairs skip(int count) {
        return new Pairs(Arrays.copyOfRange(before, count, size()), Arrays.copyOfRange(after, count, size()));
    }

    double ratio() {
        return Stats.mean(after) / Stats.mean(before);
    }

    /** Of one pair's share in the logarithm of the ratio. */
    Variance variance() {
        double meanBefore = Stats.mean(before);
        double meanAfter = Stats.mean(after);
        double[] differences = IntStream.range(0, size())
                .mapToDouble(i -> after[i] / meanAfter - before[i] / meanBefore)
                .toArray();
        return new Variance(Math.pow(Stats.sd(differences), 2), size() - 1);
    }
}
