package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.ArrayList;
import java.util.List;

/** One sample, with no warm-up. */
public final class SingleSampleStrategy implements SamplingStrategy {
    private final SampleRequest request;
    private final List<SampleBatch> batches = new ArrayList<>();

    public SingleSampleStrategy(SampleRequest request) {
        this.request = request;
    }

    @Override
    public SampleRequest next(long turnNanos) {
        return request;
    }

    @Override
    public void accept(Turn turn) {
        batches.add(SampleBatch.after(batches, turn));
    }

    @Override
    public boolean done() {
        return !batches.isEmpty();
    }

    @Override
    public ForkSamples recording() {
        return ForkSamples.from(0, batches, ForkSamples.Reading.RAW);
    }
}
