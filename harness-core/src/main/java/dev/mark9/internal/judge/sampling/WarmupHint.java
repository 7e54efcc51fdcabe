package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.judge.estimate.StratifiedEstimator;

/**
 * What a case's earlier forks tell the next.
 *
 * @param warmupCalls the calls after which the last change that mattered came
 * @param rare the rare costs of all of them together, so that one fork's hiccup is soon outweighed
 * @param ownFaults whether page faults never stop, and so are the benchmark's own
 */
public record WarmupHint(long warmupCalls, StratifiedEstimator.Rare rare, boolean ownFaults) {
    static final WarmupHint NONE = new WarmupHint(0, new StratifiedEstimator.Rare(0, 0, 0), false);

    /** Rare costs matter when they are this share of the time. */
    private static final double RARE_SHARE = 0.02;

    private static final int RARE_COUNT = 8;

    /** The mean time between rare costs, if they matter; otherwise 0. */
    long periodNanos() {
        return rare.extraNanos() > RARE_SHARE * rare.spanNanos() ? (long) (rare.spanNanos() / rare.count()) : 0;
    }

    /** How long a fork must measure to see several of them, or for one more or less not to matter. */
    long watchNanos() {
        return periodNanos() == 0
                ? 0
                : (long) Math.min(RARE_COUNT * (double) periodNanos(), 100 * rare.extraNanos() / rare.count());
    }
}
