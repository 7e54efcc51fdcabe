package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.ClockFit;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.stats.Stats;
import java.util.List;

/**
 * What has been seen of how a case's time follows the clock.
 *
 * @param weight the sum of the inverse variances of the slopes that were seen
 * @param sum the sum of those slopes, each times its inverse variance
 */
record SlopeEvidence(double weight, double sum) {
    static final SlopeEvidence NONE = new SlopeEvidence(0, 0);

    /** What a neighbour on the core slows is bound by the core, if not always by that alone. */
    private static final SlopeEvidence SLOWED_BY_NEIGHBOUR = of(1, 0.4);

    /** Code that waits for a timer or for memory loses less than this to a neighbour on its core. */
    private static final double SLOWED = 0.25;

    /** A neighbour that came more seldom than this moves the mean too little to tell. */
    private static final double LEAST_BUSY = 0.1;

    static SlopeEvidence of(double slope, double error) {
        return new SlopeEvidence(Math.pow(error, -2), slope * Math.pow(error, -2));
    }

    /** What some forks that met a quiet core show. */
    static SlopeEvidence of(List<ForkData> forks) {
        SlopeEvidence all = isSlowedByNeighbour(forks) ? SLOWED_BY_NEIGHBOUR : NONE;
        for (ForkData fork : forks) {
            ClockFit fit = fork.core().clock();
            all = fit != null && fit.slopeError() > 0 ? all.plus(of(fit.slope(), fit.slopeError())) : all;
        }
        return all;
    }

    /** Whether their busy samples were clearly slower than their quiet ones. A busy host's clock hardly moves, and shows no slope. */
    private static boolean isSlowedByNeighbour(List<ForkData> forks) {
        double busy = CaseNoise.busyShare(forks);
        double excess = Stats.mean(
                Stats.of(forks, fork -> fork.times().anyCoreNs() / fork.times().timeNs() - 1));
        return busy >= LEAST_BUSY && excess >= SLOWED * busy;
    }

    private SlopeEvidence plus(SlopeEvidence other) {
        return new SlopeEvidence(weight + other.weight, sum + other.sum);
    }
}
