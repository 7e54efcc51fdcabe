package dev.mark9.internal.policy;

import dev.mark9.internal.samples.Lap;
import dev.mark9.internal.samples.Recording;
import dev.mark9.internal.worker.Order;
import dev.mark9.internal.worker.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Chen, Revels and Edelman's procedure, after a warm-up: time 1 to j calls to estimate the cost, choose the calls per
 * sample from it, and take the least of many samples.
 */
public final class MinimumPilot implements Pilot {
    private static final double ACCURACY_NANOS = 1000;
    private static final double PRECISION_NANOS = 1;
    private static final int J = (int) (ACCURACY_NANOS / PRECISION_NANOS);
    private static final int SAMPLES_PER_TURN = 500;

    private final Limits limits;
    private final Pilot warmup;
    private final List<Lap> laps = new ArrayList<>();
    private boolean warm;
    private long phaseStartNanos;
    private int tuned;
    private double least = Double.POSITIVE_INFINITY;
    private int calls;
    private int start;

    public MinimumPilot(Limits limits, Pilot warmup) {
        this.limits = limits;
        this.warmup = warmup;
    }

    /** The calls per sample for a call of about this many nanoseconds. */
    static int callsFor(double nanos) {
        return (int) Math.ceil(1 + (J - 1) / (1 + Math.exp(0.009 / PRECISION_NANOS * (nanos - 0.5 * ACCURACY_NANOS))));
    }

    @Override
    public Order next(long turnNanos) {
        if (!warm) {
            return warmup.next(warmup.turnNanos());
        }
        return calls == 0
                ? Order.single(tuned + 1, Order.Round.SAME)
                : new Order(calls, SAMPLES_PER_TURN, limits.turn(), 0, Order.Round.SAME, false, false);
    }

    @Override
    public void accept(Turn turn) {
        Lap lap = Lap.after(laps, turn);
        laps.add(lap);
        if (!warm) {
            warmup.accept(turn);
            warm = warmup.done();
            phaseStartNanos = lap.endNanos();
        } else if (calls == 0) {
            least = Math.min(least, (double) lap.samples().get(0).nanos() / ++tuned);
            // Tuning makes half a million calls, so it is cut short for slow ones.
            if (tuned == J || lap.endNanos() - phaseStartNanos >= limits.measure()) {
                calls = callsFor(least);
                start = laps.size();
                phaseStartNanos = lap.endNanos();
            }
        }
    }

    @Override
    public boolean done() {
        return calls > 0 && laps.get(laps.size() - 1).endNanos() - phaseStartNanos >= 2 * limits.measure();
    }

    @Override
    public Recording recording() {
        return Recording.from(start, laps, Recording.Reading.MINIMUM);
    }

    @Override
    public Optional<Lesson> lesson() {
        return warmup.lesson();
    }
}
