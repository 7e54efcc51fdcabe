package dev.mark9.internal.policy;

import dev.mark9.internal.samples.Recording;
import dev.mark9.internal.worker.Order;
import dev.mark9.internal.worker.Turn;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Fits another pilot to a mode.
 *
 * @param orders changes its orders
 * @param raw whether nothing is to be discarded
 */
record ModePilot(Pilot inner, UnaryOperator<Order> orders, long leastTurnNanos, boolean raw) implements Pilot {
    @Override
    public Order next(long turnNanos) {
        return orders.apply(inner.next(turnNanos));
    }

    @Override
    public void accept(Turn turn) {
        inner.accept(turn);
    }

    @Override
    public boolean done() {
        return inner.done();
    }

    @Override
    public Recording recording() {
        Recording all = inner.recording();
        return raw
                ? new Recording(
                        all.laps(),
                        all.measured(),
                        all.iterations(),
                        all.settled(),
                        all.steady(),
                        0,
                        0,
                        Recording.Reading.RAW)
                : all;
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
    public Optional<Lesson> lesson() {
        return inner.lesson();
    }
}
