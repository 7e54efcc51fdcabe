package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import dev.mark9.internal.judge.noise.Contention;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Fits another strategy to a mode.
 *
 * @param requests changes its requests
 * @param raw whether no sample is to be discarded
 * @param patienceNanos for how long to wait for windows that no other process disturbs; 0 if all windows count
 */
record ModeStrategy(
        SamplingStrategy inner,
        UnaryOperator<SampleRequest> requests,
        long leastTurnNanos,
        boolean raw,
        long patienceNanos)
        implements SamplingStrategy {
    @Override
    public SampleRequest next(long turnNanos) {
        return requests.apply(inner.next(turnNanos));
    }

    @Override
    public void accept(Turn turn) {
        inner.accept(turn);
    }

    @Override
    public boolean done() {
        if (!inner.done() || patienceNanos == 0 || !inner.keepsPace()) {
            return inner.done();
        }
        List<SampleBatch> windows = inner.recording().measured();
        return Contention.undisturbed(windows).size() >= Contention.MIN_WINDOWS
                || windows.stream().mapToLong(SampleBatch::elapsedNanos).sum() >= patienceNanos;
    }

    @Override
    public ForkSamples recording() {
        return raw
                ? inner.recording().read(patienceNanos > 0 ? ForkSamples.Reading.WINDOWS : ForkSamples.Reading.RAW)
                : inner.recording();
    }

    @Override
    public long turnNanos() {
        return Math.max(leastTurnNanos, inner.turnNanos());
    }

    @Override
    public boolean usesProbe() {
        return !raw && inner.usesProbe();
    }

    @Override
    public boolean keepsPace() {
        return inner.keepsPace();
    }

    @Override
    public boolean mayOverlap() {
        return inner.mayOverlap();
    }

    @Override
    public boolean isCold() {
        return !raw && inner.isCold();
    }

    @Override
    public boolean isWarming() {
        return inner.isWarming();
    }

    @Override
    public int start() {
        return inner.start();
    }

    @Override
    public void startAt(int turn) {
        inner.startAt(turn);
    }

    @Override
    public Optional<WarmupHint> hint() {
        return inner.hint();
    }
}
