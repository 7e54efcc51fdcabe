package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;

/** Where collections or slow calls come only now and then, a fork measures until one more or less matters little. */
final class RareCostRule implements ForkRule {
    /** The time is fixed beforehand, by earlier forks. Stopping on the costs' count would bias their rate. */
    @Override
    public Decision check(ForkState fork) {
        return Decision.waitIf(
                fork.measuredNanos() < Math.min(fork.hint().watchNanos(), fork.budget.firstFork()),
                StopReason.RARE_COSTS);
    }
}
