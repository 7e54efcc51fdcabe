package dev.mark9.result;

import java.util.Optional;

/** How time grows with a size, over the sizes that were measured. */
public interface Scaling {
    /**
     * The law that predicts held-out sizes well, and clearly better than the others.
     *
     * @return the law; empty if that is unclear
     */
    Optional<Growth> growth();

    /**
     * The k of the best fit of n<sup>k</sup>.
     *
     * @return the exponent
     */
    Estimate exponent();

    /**
     * Fails if time outgrows the law firmly, and by more than n<sup>0.25</sup>. Caches alone can add as much as a logarithm does, so a smaller excess is inconclusive.
     *
     * @param bound the fastest growth allowed
     * @return this scaling
     */
    Scaling assertGrowsNoFasterThan(Growth bound);
}
