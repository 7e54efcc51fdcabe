package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;

/** Where collections or slow calls come only now and then, a fork measures for long enough to see several. */
final class RareCostRule implements ForkRule {

    static final int RARE_COUNT = 8;

    /** The time is fixed beforehand, by earlier forks. Stopping on the costs' count would bias their rate. */
    @Override
    public Decision check(ForkState fork) {
        return Decision.waitIf(
                fork.measuredNanos() < Math.min(RARE_COUNT * fork.hint().periodNanos(), fork.budget.firstFork()),
                StopReason.RARE_COSTS);
    }
}
