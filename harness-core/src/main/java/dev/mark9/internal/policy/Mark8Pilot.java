package dev.mark9.internal.policy;

import dev.mark9.internal.samples.Lap;
import dev.mark9.internal.samples.Recording;
import dev.mark9.internal.worker.Order;
import dev.mark9.internal.worker.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sestoft's Mark8: n timings at each count, doubling from 2 until the last timing is long enough. */
public final class Mark8Pilot implements Pilot {
    public static final int TIMINGS = 10;
    public static final long MIN_NANOS = 250_000_000;

    private final int timings;
    private final long minNanos;
    private final long warmupNanos;
    private final Consumer<Recording> steps;
    private final List<Lap> laps = new ArrayList<>();
    private int count = 2;
    private boolean done;

    /**
     * Makes a pilot for one fork.
     *
     * @param steps is shown the timings of each count
     */
    public Mark8Pilot(int timings, long minNanos, long warmupNanos, Consumer<Recording> steps) {
        this.timings = timings;
        this.minNanos = minNanos;
        this.warmupNanos = warmupNanos;
        this.steps = steps;
    }

    @Override
    public Order next(long turnNanos) {
        return Order.single(count, Order.Round.NEW);
    }

    @Override
    public void accept(Turn turn) {
        laps.add(Lap.after(laps, turn));
        if (laps.size() % timings == 0) {
            steps.accept(recording());
            if (laps.get(laps.size() - 1).samples().get(0).nanos() < minNanos && count < Integer.MAX_VALUE / 2) {
                count *= 2;
            } else {
                done = laps.get(laps.size() - timings).startNanos() >= warmupNanos;
            }
        }
    }

    @Override
    public boolean done() {
        return done;
    }

    @Override
    public Recording recording() {
        return Recording.from(laps.size() - timings, laps, Recording.Reading.CLEAN_MEAN);
    }
}
