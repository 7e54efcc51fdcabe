package dev.mark9.internal.sampling;

import dev.mark9.internal.data.StopReason;
import dev.mark9.internal.estimate.StratifiedEstimator;
import dev.mark9.internal.noise.Sample;
import dev.mark9.internal.noise.SampleBatch;
import java.util.List;

/** Where collections or slow calls come only now and then, a fork measures for long enough to see several. */
final class RareCostRule implements ForkRule {
    /** Rare costs matter when they are this share of the time. */
    private static final double RARE_SHARE = 0.02;

    private static final int RARE_COUNT = 8;

    /** The time is fixed beforehand, by the first fork. Stopping on the costs' count would bias their rate. */
    @Override
    public Decision check(ForkState fork) {
        return Decision.waitIf(
                fork.measuredNanos() < Math.min(RARE_COUNT * fork.hint().periodNanos(), fork.budget.firstFork()),
                StopReason.RARE_COSTS);
    }

    /** The mean time between a fork's rare costs, if they matter; otherwise 0. */
    static long period(ForkState fork) {
        List<Sample> samples = fork.samples();
        StratifiedEstimator.Rare rare =
                new StratifiedEstimator(fork.quietFilter().strict(samples)).rare();
        return rare.share() > RARE_SHARE ? SampleBatch.sum(samples, Sample::spanNanos) / rare.count() : 0;
    }
}
