package dev.mark9.internal.sampling;

/**
 * What a case's earlier forks teach the next.
 *
 * @param warmupCalls the calls after which the last change that mattered came
 * @param periodNanos the mean time between rare costs, if they matter; otherwise 0
 * @param ownFaults whether page faults never stopped
 */
public record WarmupHint(long warmupCalls, long periodNanos, boolean ownFaults) {}
