package dev.mark9.internal.common.process;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Units;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * Ends work that its own rules have failed to end. It knows nothing of those rules, and lies far beyond what they take. The work
 * goes in steps, each of which has a timeout, and slow steps put the deadline off: a case whose calls take a minute needs its few dozen.
 */
public final class Deadline {
    private static final Duration LEAST_TIME = Duration.ofMinutes(1);
    private static final int LEAST_STEPS = 100;

    private final LongSupplier clock;
    private final double allowedNanos;
    private final long allowedSteps;
    private final long start;
    private long lastStep;
    private long longestStep;

    /**
     * Starts the time. Beyond what is planned, the work gets a minute and a hundred of its longest step.
     *
     * @param clock in nanoseconds
     */
    public Deadline(LongSupplier clock, Duration plannedTime, long plannedSteps) {
        this.clock = clock;
        allowedNanos = 1e9 * LEAST_TIME.plus(plannedTime).toSeconds();
        allowedSteps = LEAST_STEPS + plannedSteps;
        start = clock.getAsLong();
        lastStep = start;
    }

    /** Notes that a step has ended, and returns the failure of the work if the deadline has passed. */
    public Optional<Failure> afterStep() {
        long now = clock.getAsLong();
        longestStep = Math.max(longestStep, now - lastStep);
        lastStep = now;
        return now - start > allowedNanos + (double) allowedSteps * longestStep
                ? Optional.of(Failure.abandoned("Mark9 gave it up after " + Units.roughly((now - start) / 1e9)
                        + ", far longer than it should have taken"))
                : Optional.empty();
    }
}
