package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sestoft's Mark8: n timings at each count, doubling from 2 until the last timing is long enough. */
public final class Mark8Strategy implements SamplingStrategy {
    public static final int TIMINGS = 10;
    public static final long MIN_NANOS = 250_000_000;

    private final int timings;
    private final long minNanos;
    private final long warmupNanos;
    private final Consumer<ForkSamples> steps;
    private final List<SampleBatch> batches = new ArrayList<>();
    private int count = 2;
    private boolean done;

    /**
     * Makes a strategy for one fork.
     *
     * @param steps is shown the timings of each count
     */
    public Mark8Strategy(int timings, long minNanos, long warmupNanos, Consumer<ForkSamples> steps) {
        this.timings = timings;
        this.minNanos = minNanos;
        this.warmupNanos = warmupNanos;
        this.steps = steps;
    }

    @Override
    public SampleRequest next(long turnNanos) {
        return SampleRequest.single(count, SampleRequest.Round.NEW);
    }

    @Override
    public void accept(Turn turn) {
        batches.add(SampleBatch.after(batches, turn));
        if (batches.size() % timings == 0) {
            steps.accept(recording());
            if (batches.get(batches.size() - 1).samples().get(0).nanos() < minNanos && count < Integer.MAX_VALUE / 2) {
                count *= 2;
            } else {
                done = batches.get(batches.size() - timings).startNanos() >= warmupNanos;
            }
        }
    }

    @Override
    public boolean done() {
        return done;
    }

    @Override
    public ForkSamples recording() {
        return ForkSamples.from(batches.size() - timings, batches, ForkSamples.Reading.CLEAN_MEAN);
    }
}
