package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.ClockFit;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How far a case's time follows the clock, from 0 to 1. Its forks' own slopes are rough, so they are weighed against what is
 * usual: most code computes, some waits, and little lies between.
 *
 * @param error its standard error
 */
record ClockSlope(double value, double error) {
    /** Without evidence a figure stays as measured. */
    static final ClockSlope UNKNOWN = new ClockSlope(0, 0.5);

    private static final Usual ANY_CODE = new Usual(0.5, 0.25);

    /** What a neighbour on the core slows is bound by the core, if not always by that alone. */
    private static final Usual SLOWED_CODE = new Usual(0.85, 0);

    private static final int STEPS = 20;

    /** The shares of some kind of code that only computes and that only waits. The rest is spread evenly between. */
    private record Usual(double computes, double waits) {
        double chance(int step) {
            return (1 - computes - waits) / (STEPS + 1) + (step == 0 ? waits : step == STEPS ? computes : 0);
        }
    }

    /**
     * The mean and the standard deviation of the slope, given these forks.
     *
     * @param slowed whether a neighbour on the core was seen to slow the code
     */
    static ClockSlope of(List<ClockFit> forks, boolean slowed) {
        double weight = 0;
        double sum = 0;
        for (ClockFit fit : forks) {
            if (fit.slopeError() > 0) {
                weight += Math.pow(fit.slopeError(), -2);
                sum += Math.pow(fit.slopeError(), -2) * fit.slope();
            }
        }
        if (!slowed && weight < Math.pow(UNKNOWN.error, -2)) {
            return UNKNOWN;
        }
        double seen = weight == 0 ? 0 : Math.max(0, Math.min(1, sum / weight));
        // Evidence that is sharper than the steps would leave every one of them without a chance.
        double sharpness = Math.min(weight, STEPS * STEPS);
        double[] chances = new double[STEPS + 1];
        for (int i = 0; i <= STEPS; i++) {
            double usual = (slowed ? SLOWED_CODE : ANY_CODE).chance(i);
            chances[i] = usual * Math.exp(-sharpness * Math.pow((double) i / STEPS - seen, 2) / 2);
        }
        double mean = moment(chances, 0, 1) / moment(chances, 0, 0);
        return new ClockSlope(mean, Math.sqrt(moment(chances, mean, 2) / moment(chances, 0, 0)));
    }

    private static double moment(double[] chances, double about, int power) {
        return IntStream.rangeClosed(0, STEPS)
                .mapToDouble(i -> chances[i] * Math.pow((double) i / STEPS - about, power))
                .sum();
    }
}
