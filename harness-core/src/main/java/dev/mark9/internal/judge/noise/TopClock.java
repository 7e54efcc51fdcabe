package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.ClockFit;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.stats.Stats;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Learns the top speed of a run's clock: the mean over the third of its forks that met the fastest. The very fastest would not
 * do, since on some hosts it is a rare burst that one run meets and the next does not.
 */
public final class TopClock {
    private final List<Double> paces = new ArrayList<>();

    /**
     * The probe's pace at that speed.
     *
     * @param error its relative standard error
     */
    public record Pace(double nanos, double error) {}

    public void add(ForkData fork) {
        ClockFit clock = fork.core().clock();
        if (clock != null) {
            int at = Collections.binarySearch(paces, clock.topPaceNs());
            paces.add(at < 0 ? -at - 1 : at, clock.topPaceNs());
        }
    }

    /** Empty until two forks have gauged the clock. */
    public Optional<Pace> pace() {
        if (paces.size() < 2) {
            return Optional.empty();
        }
        double[] fastest = Stats.of(paces.subList(0, Math.max(2, paces.size() / 3)), pace -> pace);
        // Forks that reach the top agree on it. If these do not, the host was too busy, and another run may see a
        // faster clock.
        double unseen = 2 * Math.log(fastest[fastest.length - 1] / Stats.median(fastest));
        double error = Math.hypot(Stats.cv(fastest) / Math.sqrt(fastest.length), unseen);
        return Optional.of(new Pace(Stats.mean(fastest), error));
    }
}
