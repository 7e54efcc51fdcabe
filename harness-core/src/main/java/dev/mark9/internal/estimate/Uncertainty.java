package dev.mark9.internal.estimate;

import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.stats.Stats;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The relative half-width of a case's interval. What differs between launches averages out over the forks. The
 * processor's clock does not: it wanders for longer than a case runs, so another run meets other speeds.
 */
public final class Uncertainty {
    private Uncertainty() {}

    /** The part that more forks can narrow. */
    public static double ofForks(double[] times, double alpha) {
        return times.length > 1 ? Stats.halfWidth(times, alpha) / Stats.mean(times) : 0;
    }

    /**
     * Both parts.
     *
     * @param times one for each fork
     * @param forkAlpha {@code alpha}, or less where the number of forks depended on what they showed
     */
    static double of(List<ForkData> forks, double[] times, boolean quietCore, double alpha, double forkAlpha) {
        double clock = ForkData.clockError(forks, quietCore, alpha);
        if (clock == 0) {
            return ofForks(times, forkAlpha);
        }
        double[] cycles = IntStream.range(0, times.length)
                .mapToDouble(i -> times[i] / forks.get(i).paceNs())
                .toArray();
        // The clock is not counted twice, but code that waits for memory or sleeps does not follow it.
        double launches = Math.min(ofForks(times, forkAlpha), ofForks(cycles, forkAlpha));
        return Math.hypot(launches, clock);
    }
}
