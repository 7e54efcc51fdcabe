package dev.mark9.internal.judge.noise;

import java.util.Arrays;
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

    /** The shares of code that only computes and that only waits. The rest is spread evenly between. */
    private static final double COMPUTES = 0.5;

    private static final double WAITS = 0.25;
    private static final int STEPS = 20;

    /** The median of the slopes that the evidence allows. Unlike their mean, it is exactly 1 in every run of code that most likely computes. */
    static ClockSlope of(SlopeEvidence evidence) {
        if (evidence.weight() < Math.pow(UNKNOWN.error, -2)) {
            return UNKNOWN;
        }
        double seen = Math.max(0, Math.min(1, evidence.sum() / evidence.weight()));
        // Evidence that is sharper than the steps would leave every one of them without a chance.
        double sharpness = Math.min(evidence.weight(), STEPS * STEPS);
        double[] chances = IntStream.rangeClosed(0, STEPS)
                .mapToDouble(step -> usual(step) * Math.exp(-sharpness * Math.pow(slope(step) - seen, 2) / 2))
                .toArray();
        double all = Arrays.stream(chances).sum();
        int middle = 0;
        for (double below = chances[0]; below < all / 2; below += chances[middle]) {
            middle++;
        }
        double median = slope(middle);
        double squares = IntStream.rangeClosed(0, STEPS)
                .mapToDouble(step -> chances[step] * Math.pow(slope(step) - median, 2))
                .sum();
        return new ClockSlope(median, Math.sqrt(squares / all));
    }

    private static double slope(int step) {
        return (double) step / STEPS;
    }

    private static double usual(int step) {
        return (1 - COMPUTES - WAITS) / (STEPS + 1) + (step == 0 ? WAITS : step == STEPS ? COMPUTES : 0);
    }
}
