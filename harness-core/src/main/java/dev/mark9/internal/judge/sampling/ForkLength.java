package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.QuietForks;
import java.util.ArrayList;
import java.util.List;

/**
 * How long a comparison's forks should measure. A launch costs the same however long it is used, so the best length grows
 * with the root of that cost and of the variance within a pass over the variance between passes (Kalibera and Jones).
 */
public final class ForkLength {
    private static final int MIN_PASSES = 3;
    private static final double MAX_STRETCH = 3;

    /** A few passes can agree by luck, so this share of their variance is always put down to the launches. */
    private static final double MIN_BETWEEN_SHARE = 0.6;

    private final List<Observation> passes = new ArrayList<>();

    /**
     * What one pass showed.
     *
     * @param logRatio its answer
     * @param gap the difference between the answers of its two halves
     * @param measuringSeconds the part of its time that the answer comes from
     */
    public record Observation(double logRatio, double gap, double measuringSeconds, double seconds) {
        public static Observation of(ForkData older, ForkData newer, double gap, double seconds) {
            return new Observation(
                    Math.log(QuietForks.beside(newer, older) / QuietForks.beside(older, newer)),
                    gap,
                    measuring(older) + measuring(newer),
                    seconds);
        }

        private static double measuring(ForkData fork) {
            return fork.progress().elapsedSeconds() - fork.progress().warmupSeconds();
        }
    }

    public void add(Observation pass) {
        passes.add(pass);
    }

    /** The factor by which to lengthen the measurement of the next pass. */
    public double stretch() {
        if (passes.size() < MIN_PASSES) {
            return 1;
        }
        double total = Math.pow(Stats.sd(Stats.of(passes, Observation::logRatio)), 2);
        double within = Stats.mean(Stats.of(passes, pass -> pass.gap * pass.gap / 4));
        double between = Math.max(total - within, MIN_BETWEEN_SHARE * Math.max(total, within));
        double measuring = Stats.median(Stats.of(passes, Observation::measuringSeconds));
        double launch = Stats.median(Stats.of(passes, pass -> Math.max(0, pass.seconds - pass.measuringSeconds)));
        double best = Math.sqrt(launch * measuring * within / Math.max(between, Double.MIN_NORMAL));
        double shortest =
                passes.stream().mapToDouble(Observation::measuringSeconds).min().orElseThrow();
        return Math.max(1, Math.min(MAX_STRETCH, best / shortest));
    }
}
