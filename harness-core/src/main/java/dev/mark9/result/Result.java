package dev.mark9.result;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** What was measured of one case. Times and bytes are per operation. {@code toString} gives one line for people. */
public interface Result {
    /**
     * The case's name.
     *
     * @return {@code pkg.Class.method}, or a task's name
     */
    String name();

    /**
     * The case's parameters.
     *
     * @return their values by name
     */
    Map<String, String> params();

    /**
     * Why the case has no figures, if it failed. The figures of a failed case throw {@link IllegalStateException}.
     *
     * @return the cause, with a stack trace or the end of the fork's output
     */
    Optional<String> failure();

    /**
     * The headline figure.
     *
     * @return the nanoseconds that undisturbed samples took
     */
    Estimate timeNs();

    /**
     * The figure that comparisons use.
     *
     * @return the time with collector pauses added, in nanoseconds
     */
    double withGcNs();

    /**
     * The plain mean.
     *
     * @return the nanoseconds with nothing discarded
     */
    double rawNs();

    /**
     * Allocation.
     *
     * @return the bytes, unless the JVM cannot count them
     */
    OptionalDouble bytesPerOp();

    /**
     * The percentiles of a case that was measured for latency.
     *
     * @return nanoseconds under the keys {@code p50}, {@code p90}, {@code p99}, {@code p99.9}, {@code p99.99} and {@code max}; empty in other modes
     */
    Map<String, Double> latencyNs();

    /**
     * Where it was measured.
     *
     * @return true if in the caller's own JVM, which shows nothing of how launches differ
     */
    boolean inProcess();

    /**
     * The reasons to doubt the figures.
     *
     * @return the warnings, usually none
     */
    List<Warning> warnings();

    /**
     * Fails if the case allocates more than this. Less than a byte over is allowed, for the JVM's own rare allocations.
     *
     * @param bytes the most for one operation
     * @return this result
     */
    Result assertAllocatesAtMost(long bytes);

    /**
     * Fails if a warning is about the code. The ones about the measurement ({@code noisy-machine}, {@code imprecise}, {@code forks-disagree} and {@code environment}) make it inconclusive instead.
     *
     * @return this result
     */
    Result assertNoWarnings();

    /**
     * Fails if the case is firmly slower than the one with its name and parameters in an earlier report.
     *
     * @param baseline a report from the same machine
     * @return this result
     * @throws IllegalArgumentException if the baseline has no figure for the case
     */
    Result assertNotSlowerThan(Report baseline);
}
