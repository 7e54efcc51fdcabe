package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.ClockFit;
import dev.mark9.internal.common.data.ForkChoice;

/**
 * The top speed at which a machine's earlier runs gave their figures. A host's top speed wanders from minute to minute, so
 * figures agree between runs only if they stand for the same one.
 *
 * @param paceNs the time of the probe's fixed loop at that speed
 * @param drift the relative standard deviation between runs that is left in such figures
 * @param busyDrift the same for a case that meets a busy host
 */
public record UsualClock(double paceNs, double drift, double busyDrift) {
    /** A larger change is no wandering: the machine has been set up anew, or is on its battery. */
    private static final double NEAR = 1.15;

    /** Whether a figure may be carried from one of these paces to the other. */
    public static boolean areNear(double pace, double other) {
        return Math.abs(Math.log(pace / other)) <= Math.log(NEAR);
    }

    /** The speed for a run's figures, given its own. */
    public TopClock.Pace insteadOf(TopClock.Pace own) {
        return areNear(own.nanos(), paceNs) ? new TopClock.Pace(paceNs, 0) : own;
    }

    /** Whether the clock's drift has been taken out of a case's figures. */
    public boolean holdsFor(ForkChoice choice) {
        ClockFit fit = choice.clock();
        return fit != null && fit.topPaceNs() == paceNs && fit.slopeError() < ClockSlope.UNKNOWN.error();
    }
}
