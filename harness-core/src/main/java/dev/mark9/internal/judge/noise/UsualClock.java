package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ClockFit;
import dev.mark9.internal.common.data.ForkChoice;
import java.util.Map;
import java.util.Objects;

/**
 * The top speed at which a machine's earlier runs gave their figures. A host's top speed wanders from minute to minute, so
 * figures agree between runs only if they stand for the same one.
 *
 * @param paceNs the time of the probe's fixed loop at that speed
 * @param drift the relative standard deviation between runs that is left in such figures
 * @param busyDrift the same for a case that meets a busy host
 * @param slopes what those runs showed of each case, by {@link #key}
 */
public record UsualClock(double paceNs, double drift, double busyDrift, Map<String, SlopeEvidence> slopes) {
    /** A processor's boost spans about this factor. Beyond it the machine has been set up anew, or is on its battery. */
    private static final double BOOST = 1.5;

    public UsualClock {
        slopes = Objects.requireNonNullElse(slopes, Map.of());
    }

    /** A case's parameters may hold secrets, so only a checksum is kept. */
    public static String key(CaseId id) {
        return Integer.toHexString(id.label().hashCode());
    }

    public SlopeEvidence slopeOf(CaseId id) {
        return slopes.getOrDefault(key(id), SlopeEvidence.NONE);
    }

    /** The speed for a run's figures, given its own. */
    public TopClock.Pace insteadOf(TopClock.Pace own) {
        return Math.abs(Math.log(own.nanos() / paceNs)) <= Math.log(BOOST) ? new TopClock.Pace(paceNs, 0) : own;
    }

    /** Whether the clock's drift has been taken out of a case's figures. */
    public boolean holdsFor(ForkChoice choice) {
        ClockFit fit = choice.clock();
        return fit != null && fit.topPaceNs() == paceNs && fit.slopeError() < ClockSlope.UNKNOWN.error();
    }
}
