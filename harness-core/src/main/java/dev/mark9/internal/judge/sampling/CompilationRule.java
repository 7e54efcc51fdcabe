package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.List;

/** Warm-up lasts until the compiler has gone idle. A later burst moves the start only if the level changes with it. */
final class CompilationRule implements ForkRule {
    private static final long WINDOW_NANOS = 100_000_000;

    /** Compiler time within the window that makes a burst. The harness's own methods cost a few milliseconds. */
    private static final long BURST_NANOS = 20_000_000;

    @Override
    public Decision check(ForkState fork) {
        int count = fork.batches.size();
        SampleBatch batch = fork.last();
        if (count > 1 && !isBurst(fork.batches)) {
            return Decision.SATISFIED;
        }

        // Short gaps between the first bursts do not count as the compiler having gone idle.
        if (count > 1 && batch.startNanos() - fork.batches.get(fork.settled - 1).endNanos() >= 2 * WINDOW_NANOS) {
            return Decision.SATISFIED;
        } else if (batch.startNanos() >= fork.budget.compileCap()) {
            return Decision.giveUp(StopReason.STILL_COMPILING);
        }
        fork.settled = count;
        fork.warmupCalls = Math.max(fork.warmupCalls, batch.endCalls());
        return Decision.restartAt(count, StopReason.COMPILER_IDLE);
    }

    static boolean isBurst(List<SampleBatch> batches) {
        long compiled = 0;
        long window = 0;
        for (int i = batches.size() - 1; i >= 0 && window < WINDOW_NANOS; i--) {
            compiled += batches.get(i).compilerNanos();
            window += batches.get(i).elapsedNanos();
        }
        return batches.get(batches.size() - 1).compilerNanos() > 0 && compiled > Math.min(BURST_NANOS, window / 5);
    }
}
