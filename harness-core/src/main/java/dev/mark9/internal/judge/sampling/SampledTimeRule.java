package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.List;

/** A fork needs enough time in its samples. Slow calls and slow fixtures get what its patience allows. */
final class SampledTimeRule implements ForkRule {

    @Override
    public Decision check(ForkState fork) {
        List<Sample> samples = fork.samples();
        boolean few = SampleBatch.sum(samples, Sample::spanNanos) < fork.budget.measure();
        return Decision.waitIf(samples.isEmpty() || (few && !fork.isOutOfPatience()), StopReason.ENOUGH_SAMPLES);
    }
}
