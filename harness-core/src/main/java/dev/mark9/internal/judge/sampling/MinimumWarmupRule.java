package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.Random;

/** Warm-up lasts at least {@code --warmup}, and for as many calls as the case's first fork found to matter. */
final class MinimumWarmupRule implements ForkRule {
    /** A periodic cost must be met at a random phase, or every fork would miscount it in the same way. */
    private final double phase;

    private long untilNanos = -1;

    MinimumWarmupRule(Random random) {
        phase = random.nextDouble();
    }

    @Override
    public Decision check(ForkState fork) {
        SampleBatch batch = fork.last();
        if (untilNanos < 0
                && (batch.endCalls() >= fork.hint().warmupCalls() || batch.startNanos() >= fork.budget.compileCap())) {
            untilNanos = Math.max(
                    fork.budget.warmup(),
                    batch.endNanos() + (long) (phase * Math.min(fork.hint().periodNanos(), fork.budget.patience())));
        }
        return untilNanos < 0 || batch.startNanos() < untilNanos
                ? Decision.restartAt(fork.batches.size(), StopReason.WARMED_UP)
                : Decision.SATISFIED;
    }
}
