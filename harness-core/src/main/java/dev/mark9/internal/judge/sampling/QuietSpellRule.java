package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.judge.noise.QuietFilter;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.List;

/**
 * A fork that has only just met a quiet core stays on it for half of its least time. Clean samples are cheap then, and a few
 * turns show neither a steady level nor how the time follows the clock.
 */
final class QuietSpellRule implements ForkRule {
    private static final double MOSTLY = 0.5;

    @Override
    public Decision check(ForkState fork) {
        QuietFilter filter = fork.quietFilter();
        long quietNanos = fork.measured().stream()
                .filter(turn -> filter.busyShare(List.of(turn)) < MOSTLY)
                .mapToLong(SampleBatch::elapsedNanos)
                .sum();
        return Decision.waitIf(
                !fork.budget.paired()
                        && filter.busyShare(List.of(fork.last())) < MOSTLY
                        && !fork.last().faulting()
                        && quietNanos < fork.budget.measure() / 2,
                StopReason.CLEAN_SAMPLES);
    }
}
