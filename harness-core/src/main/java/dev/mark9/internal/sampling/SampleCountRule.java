package dev.mark9.internal.sampling;

import java.util.List;
import dev.mark9.internal.noise.Sample;
import dev.mark9.internal.noise.SampleBatch;
import dev.mark9.internal.data.StopReason;
/** A fork needs several samples, and enough time in them. Slow calls and slow fixtures get what its patience allows. */
final class SampleCountRule implements Rule {
    private static final int MIN_SAMPLES = 8;

    @Override
    public Decision check(ForkState fork) {
        List<Sample> samples = fork.samples();
        boolean few = samples.size() < MIN_SAMPLES || SampleBatch.sum(samples, Sample::spanNanos) < fork.limits.measure();
        return Decision.waitIf(samples.isEmpty() || (few && !fork.isOutOfPatience()), StopReason.ENOUGH_SAMPLES);
    }
}
