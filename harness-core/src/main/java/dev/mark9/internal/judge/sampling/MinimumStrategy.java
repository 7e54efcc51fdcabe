package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Chen, Revels and Edelman's procedure, after a warm-up: time 1 to j calls to estimate the cost, choose the calls per
 * sample from it, and take the least of many samples.
 */
public final class MinimumStrategy implements SamplingStrategy {
    private static final double ACCURACY_NANOS = 1000;
    private static final double PRECISION_NANOS = 1;
    private static final int J = (int) (ACCURACY_NANOS / PRECISION_NANOS);
    private static final int SAMPLES_PER_TURN = 500;

    private final ForkBudget limits;
    private final SamplingStrategy warmup;
    private final List<SampleBatch> batches = new ArrayList<>();
    private boolean warm;
    private long phaseStartNanos;
    private int tuned;
    private double least = Double.POSITIVE_INFINITY;
    private int calls;
    private int start;

    public MinimumStrategy(ForkBudget limits, SamplingStrategy warmup) {
        this.limits = limits;
        this.warmup = warmup;
    }

    /** The calls per sample for a call of about this many nanoseconds. */
    static int callsFor(double nanos) {
        return (int) Math.ceil(1 + (J - 1) / (1 + Math.exp(0.009 / PRECISION_NANOS * (nanos - 0.5 * ACCURACY_NANOS))));
    }

    @Override
    public SampleRequest next(long turnNanos) {
        if (!warm) {
            return warmup.next(warmup.turnNanos());
        }
        return calls == 0
                ? SampleRequest.single(tuned + 1, SampleRequest.Round.SAME)
                : new SampleRequest(calls, SAMPLES_PER_TURN, limits.turn(), 0, SampleRequest.Round.SAME, false, false);
    }

    @Override
    public void accept(Turn turn) {
        SampleBatch batch = SampleBatch.after(batches, turn);
        batches.add(batch);
        if (!warm) {
            warmup.accept(turn);
            warm = warmup.done();
            phaseStartNanos = batch.endNanos();
        } else if (calls == 0) {
            least = Math.min(least, (double) batch.samples().get(0).nanos() / ++tuned);
            // Tuning makes half a million calls, so it is cut short for slow ones.
            if (tuned == J || batch.endNanos() - phaseStartNanos >= limits.measure()) {
                calls = callsFor(least);
                start = batches.size();
                phaseStartNanos = batch.endNanos();
            }
        }
    }

    @Override
    public boolean done() {
        return calls > 0 && batches.get(batches.size() - 1).endNanos() - phaseStartNanos >= 2 * limits.measure();
    }

    @Override
    public ForkSamples recording() {
        return ForkSamples.from(start, batches, ForkSamples.Reading.MINIMUM);
    }

    @Override
    public Optional<WarmupHint> hint() {
        return warmup.hint();
    }
}
