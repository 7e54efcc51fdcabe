package dev.mark9.internal.common.data;

/**
 * A case of a run that is the fastest of its class, and does not give the answer that the next does.
 *
 * @param rival that one's benchmark
 * @param firstDifference in words
 */
public record DifferentAnswer(CaseId id, String rival, String firstDifference) {}
