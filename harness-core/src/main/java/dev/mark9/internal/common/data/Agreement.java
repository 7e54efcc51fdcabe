package dev.mark9.internal.common.data;

/**
 * How two answers compare.
 *
 * @param firstDifference in words; empty unless they differ
 */
public record Agreement(Answers answers, String firstDifference) {
    public static final Agreement UNKNOWN = new Agreement(Answers.UNKNOWN, "");
}
