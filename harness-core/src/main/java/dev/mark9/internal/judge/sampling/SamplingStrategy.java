package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.estimate.ForkSamples;
import java.util.Optional;

/** Steers one fork: it gives a request, is shown the turn, and so on until it is done. */
public interface SamplingStrategy {

    /** The next request, for a turn of about this length. */
    SampleRequest next(long turnNanos);

    void accept(Turn turn);

    boolean done();

    ForkSamples recording();

    /** How long it would like a turn to be. */
    default long turnNanos() {
        return 0;
    }

    /** Whether it wants the busy-core probe. */
    default boolean usesProbe() {
        return keepsPace();
    }

    /** Whether it goes on taking turns once it is done, for as long as the forks beside it do. */
    default boolean keepsPace() {
        return false;
    }

    /** Whether it takes part in the next round of turns. */
    default boolean wantsTurn() {
        return keepsPace() || !done();
    }

    /** Whether it can take turns that do not count while the forks beside it take theirs. */
    default boolean mayOverlap() {
        return keepsPace();
    }

    /** Whether its next turn is unlikely to count, so that it may as well be taken while other forks take theirs. */
    default boolean isCold() {
        return false;
    }

    /** Whether it is in timed warm-up iterations, which a profile leaves out. */
    default boolean isWarming() {
        return false;
    }

    /** The first turn that may count, so far. */
    default int start() {
        return 0;
    }

    /** Counts no turn before this one, because a fork beside it was still warming up. */
    default void startAt(int turn) {}

    /** What the next fork should know. */
    default Optional<WarmupHint> hint() {
        return Optional.empty();
    }
}
