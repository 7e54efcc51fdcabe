package dev.mark9.internal.sampling;

import dev.mark9.internal.noise.SampleFilter;
import dev.mark9.internal.data.StopReason;
/** A fork waits for enough undisturbed samples, while its patience lasts. */
final class CleanSamplesRule implements Rule {
    /** Quiet stretches on a busy core last a few milliseconds, so waiting for a longer call to fall in one is futile. */
    private static final long MAX_AWAITED_NANOS = 10_000_000;

    @Override
    public Decision check(ForkState fork) {
        ForkBudget limits = fork.limits;
        SampleFilter filter = fork.quietFilter().strict(fork.samples());
        SampleFilter awaited = fork.nanosPerCall() > MAX_AWAITED_NANOS ? SampleFilter.anyCore(filter.samples()) : filter;
        if (!fork.isOutOfPatience()) {
            return Decision.waitIf(!awaited.hasClean(limits.clean()), StopReason.CLEAN_SAMPLES);
        } else if (awaited.hasClean(limits.leastClean()) || !awaited.usesProbe()) {
            return Decision.SATISFIED;
        }
        // A fork that never met a quiet core is wasted, so it waits on for as long as warming up another would take.
        long waited = fork.measuredNanos() - fork.faultingNanos();
        return !limits.paired() && waited < limits.patience() + Math.min(fork.now() - waited, limits.patience())
                ? Decision.waitIf(true, StopReason.CLEAN_SAMPLES)
                : Decision.giveUp(StopReason.NOISY);
    }
}
