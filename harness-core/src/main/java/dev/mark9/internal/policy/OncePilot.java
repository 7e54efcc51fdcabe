package dev.mark9.internal.policy;

import dev.mark9.internal.samples.Lap;
import dev.mark9.internal.samples.Recording;
import dev.mark9.internal.worker.Order;
import dev.mark9.internal.worker.Turn;
import java.util.ArrayList;
import java.util.List;

/** One sample, with no warm-up. */
public final class OncePilot implements Pilot {
    private final Order order;
    private final List<Lap> laps = new ArrayList<>();

    public OncePilot(Order order) {
        this.order = order;
    }

    @Override
    public Order next(long turnNanos) {
        return order;
    }

    @Override
    public void accept(Turn turn) {
        laps.add(Lap.after(laps, turn));
    }

    @Override
    public boolean done() {
        return !laps.isEmpty();
    }

    @Override
    public Recording recording() {
        return Recording.from(0, laps, Recording.Reading.RAW);
    }
}
