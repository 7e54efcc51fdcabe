package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.judge.noise.QuietFilter;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.List;
import java.util.function.Predicate;

/**
 * A fork that has only just met a quiet core stays on it for half of its least time. Clean samples are cheap then, and a few
 * turns show neither a steady level nor how the time follows the clock.
 */
final class QuietSpellRule implements ForkRule {
    private static final double MOSTLY = 0.5;

    @Override
    public Decision check(ForkState fork) {
        if (fork.budget.paired() || fork.last().faulting()) {
            return Decision.SATISFIED;
        }
        QuietFilter filter = fork.quietFilter();
        Predicate<SampleBatch> quiet = turn -> filter.busyShare(List.of(turn)) < MOSTLY;
        return Decision.waitIf(
                quiet.test(fork.last())
                        && fork.measured().stream()
                                        .filter(quiet)
                                        .mapToLong(SampleBatch::elapsedNanos)
                                        .sum()
                                < fork.budget.measure() / 2,
                StopReason.CLEAN_SAMPLES);
    }
}
