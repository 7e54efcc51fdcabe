package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.Arrays;

/** A case's first fork runs on well past its apparent steady state, in case the compiler is only counting towards a threshold. */
final class FirstForkRule implements ForkRule {
    private static final int FEW_CALLS = 100;
    private static final int RECENT_SAMPLES = 4;

    @Override
    public Decision check(ForkState fork) {

        return Decision.waitIf(
                fork.earlier.isEmpty()
                        && fork.now() < fork.budget.caseBudget()
                        && (fork.now() < fork.budget.firstFork() || hasBeenFaster(fork)),
                StopReason.WATCHED);
    }

    /**
     * A slow call that is compiled in the middle of its loop loses that code when it first leaves the loop, and then runs
     * several times slower, with the compiler idle, for a dozen calls or more.
     */
    private static boolean hasBeenFaster(ForkState fork) {
        if (fork.last().endCalls() > FEW_CALLS) {
            return false;
        }
        double[] times = Stats.of(SampleBatch.samplesOf(fork.batches), Sample::ownPerCall);
        return Arrays.stream(times)
                        .skip(Math.max(0, times.length - RECENT_SAMPLES))
                        .max()
                        .orElseThrow()
                > 2 * Arrays.stream(times).min().orElseThrow();
    }
}
