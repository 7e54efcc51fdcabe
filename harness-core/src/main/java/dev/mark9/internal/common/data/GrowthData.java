package dev.mark9.internal.common.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input on which work grows faster than it did, or faster than the input.
 *
 * @param oldExponent the k of n<sup>k</sup>; null if there is no old side
 * @param input the input in a few words, where n is its size
 * @param unit what the sizes count
 * @param sizes those at which the work was counted
 * @param oldWork the bytecodes at each, with an eighth of the bytes allocated; empty if there is no old side
 * @param timed a real time; null if there is none
 * @param test a unit test that holds the law; empty if there is none
 */
public record GrowthData(
        @Nullable Double oldExponent,
        double newExponent,
        String input,
        String unit,
        List<Long> sizes,
        List<Long> oldWork,
        List<Long> newWork,
        @Nullable Timed timed,
        String test) {
    public static final String CHARACTERS = "characters";

    /** How the new side has ended at the size that was timed. */
    public enum Ending {
        IN_TIME,
        NOT_IN_TIME,
        STACK_OVERFLOW,
        OUT_OF_MEMORY
    }

    /** The time of each side at one size. That of an old side which there is not is 0. */
    public record Timed(long size, double oldNs, double newNs, Ending ending) {}

    /** Whether the new side breaks down where the old does not. */
    public boolean isFault() {
        return timed != null && (timed.ending == Ending.STACK_OVERFLOW || timed.ending == Ending.OUT_OF_MEMORY);
    }

    /** The law of an exponent, in a word or two. */
    public static String law(double exponent) {
        long whole = Math.round(exponent);
        return exponent > 4.5
                ? "exponential, or nearly"
                : Math.abs(exponent - (double) whole) > 0.25 || whole > 3 || whole < 0
                        ? "n^" + Units.fixed(exponent, 1)
                        : List.of("constant", "linear", "quadratic", "cubic").get((int) whole);
    }

    /** What has happened, in words that follow the input. */
    public String claim() {
        if (timed != null && isFault()) {
            return timed.ending == Ending.STACK_OVERFLOW ? "now overflows the stack" : "now exhausts the heap";
        }
        return oldExponent == null
                ? "is " + law(newExponent)
                : "was " + law(oldExponent) + " and is now " + law(newExponent);
    }
}
