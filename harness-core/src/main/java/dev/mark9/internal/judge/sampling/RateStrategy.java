package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.noise.QuietFilter;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.ArrayList;
import java.util.List;

/** Latency at a fixed rate: a warm-up at full speed, and then calls on the schedule for a fixed time, with nothing discarded. */
final class RateStrategy implements SamplingStrategy {
    /** A stall that comes once a second has then been seen twice in each fork. */
    private static final long MIN_MEASURED_NANOS = 2_000_000_000;

    private static final long MIN_WARMUP_NANOS = 500_000_000;
    private static final long TURN_NANOS = 100_000_000;
    private static final int SAMPLES_PER_TURN = 10;

    private final List<SampleBatch> batches = new ArrayList<>();
    private final double rate;
    private final long warmupNanos;
    private final long compileCap;
    private final long measuredNanos;
    private int warmupCalls = 1;
    private int start = -1;
    private boolean steady;

    RateStrategy(double rate, ForkBudget budget) {
        this.rate = rate;
        compileCap = budget.compileCap();
        warmupNanos = Math.max(MIN_WARMUP_NANOS, budget.warmup());
        measuredNanos = Math.max(MIN_MEASURED_NANOS, budget.caseBudget() / 4);
    }

    @Override
    public SampleRequest next(long turnNanos) {
        if (start < 0) {
            return new SampleRequest(
                    1,
                    1,
                    0,
                    warmupCalls,
                    batches.isEmpty() ? SampleRequest.Round.NEW_WARMUP : SampleRequest.Round.SAME,
                    false,
                    false);
        }
        // Calls that cannot keep up would make a sample last too long.
        SampleBatch warm = batches.get(start - 1);
        double sustainable = 1e9 * warmupCalls / Math.max(1, warm.elapsedNanos());
        int calls = (int) Math.max(1, Math.min(rate, sustainable) * TURN_NANOS / SAMPLES_PER_TURN / 1e9);
        return new SampleRequest(
                calls,
                SAMPLES_PER_TURN,
                TURN_NANOS,
                0,
                batches.size() == start ? SampleRequest.Round.NEW : SampleRequest.Round.SAME,
                false,
                false);
    }

    @Override
    public void accept(Turn turn) {
        SampleBatch batch = SampleBatch.after(batches, turn);
        batches.add(batch);
        boolean compiling = CompilationRule.isBurst(batches);
        if (start < 0 && batch.endNanos() >= warmupNanos && (!compiling || batch.endNanos() >= compileCap)) {
            steady = !compiling;
            start = batches.size();
        } else if (start < 0 && 4 * batch.elapsedNanos() < TURN_NANOS && warmupCalls < 1 << 28) {
            warmupCalls *= 2;
        }
    }

    @Override
    public boolean isWarming() {
        return start < 0;
    }

    @Override
    public boolean done() {
        return start > 0
                && batches.get(batches.size() - 1).endNanos()
                                - batches.get(start - 1).endNanos()
                        >= measuredNanos;
    }

    @Override
    public ForkSamples recording() {
        return new ForkSamples(
                batches,
                List.of(batches.subList(start, batches.size())),
                start,
                steady,
                steady ? StopReason.METHOD : StopReason.STILL_COMPILING,
                QuietFilter.NONE,
                0,
                ForkSamples.Reading.RAW);
    }
}
