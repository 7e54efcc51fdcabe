package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.judge.noise.SampleFilter;

/** A fork waits for enough undisturbed samples, while its patience lasts. */
final class CleanSamplesRule implements ForkRule {
    /** Quiet stretches on a busy core last a few milliseconds, so waiting for a longer call to fall in one is futile. */
    private static final long MAX_AWAITED_NANOS = 10_000_000;

    @Override
    public Decision check(ForkState fork) {

        SampleFilter filter = fork.quietFilter().strict(fork.samples());
        SampleFilter awaited = fork.budget.ratioOnly() || fork.nanosPerCall() > MAX_AWAITED_NANOS
                ? SampleFilter.anyCore(filter.samples())
                : filter;
        if (!fork.isOutOfPatience()) {
            return Decision.waitIf(!awaited.hasClean(fork.budget.clean()), StopReason.CLEAN_SAMPLES);
        }
        if (awaited.hasClean(fork.budget.leastClean())) {
            return Decision.SATISFIED;
        }
        return !awaited.usesProbe() || fork.isOutOfOvertime()
                ? Decision.giveUp(StopReason.NOISY)
                : Decision.waitIf(true, StopReason.CLEAN_SAMPLES);
    }
}
