package dev.mark9.internal.common.data;

/**
 * The test of an apparent change against no change at all, which protects a whole table from false alarms.
 *
 * @param pairs those that it rests on
 */
public record Confirmation(int pairs, boolean confirmed) {
    /** The reason of a comparison whose interval shows a change that this test does not. */
    public static final String LACKING = "too few pairs have confirmed the change";
}
