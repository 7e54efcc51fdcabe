package dev.mark9.internal.judge.growth;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Work at rising sizes, on two sides or on one.
 *
 * @param older empty if there is only one side
 */
public record Curve(List<Long> sizes, List<Long> older, List<Long> newer) {
    /** A law is worse if its exponent is at least this, and this much above the old one. n log n reads about 1.1, and n√n 1.5. */
    private static final double WORSE_EXPONENT = 1.3;

    private static final double WORSE_BY = 0.35;

    /** And if the new side does this many times the work at the largest size. */
    private static final double WORSE_RATIO = 3;

    /** With no old side to say what is normal, an exponent must be this. */
    private static final double STEEP = 1.45;

    /** An exponent is taken over the last so many sizes. */
    public static final int FITTED = 3;

    public static final Curve EMPTY = new Curve(List.of(), List.of(), List.of());

    /** With one more size, and the work of the one or two sides at it. */
    public Curve plus(long size, List<Long> work) {
        BiFunction<List<Long>, Long, List<Long>> append =
                (some, last) -> Stream.concat(some.stream(), Stream.of(last)).toList();
        return new Curve(
                append.apply(sizes, size),
                work.size() > 1 ? append.apply(older, work.get(0)) : older,
                append.apply(newer, work.get(work.size() - 1)));
    }

    /** Its last so many sizes. */
    public Curve last(int count) {
        UnaryOperator<List<Long>> tail = some -> some.subList(Math.max(0, some.size() - count), some.size());
        return new Curve(tail.apply(sizes), tail.apply(older), tail.apply(newer));
    }

    /** The new side's work over the old side's, or else over the size. */
    double ratio(int point) {
        return (newer.get(point) + 1.0) / ((older.isEmpty() ? sizes : older).get(point) + 1.0);
    }

    double lastRatio() {
        return ratio(sizes.size() - 1);
    }

    public double newExponent() {
        return exponent(newer);
    }

    public @Nullable Double oldExponent() {
        return older.isEmpty() ? null : exponent(older);
    }

    private double exponent(List<Long> work) {
        int last = sizes.size() - 1;
        int first = Math.max(0, sizes.size() - FITTED);
        return Math.round(100
                        * Math.log((work.get(last) + 1.0) / (work.get(first) + 1.0))
                        / Math.log((double) sizes.get(last) / (double) sizes.get(first)))
                / 100.0;
    }

    /** Whether the new side has a worse law than the old. With one side, whether it grows clearly faster than its input. */
    public boolean isWorse() {
        if (sizes.size() < FITTED) {
            return false;
        }
        // One step alone may be a threshold, past which another way is taken.
        boolean twice = IntStream.range(sizes.size() - FITTED + 1, sizes.size())
                .allMatch(point -> ratio(point) > ratio(point - 1) * 1.1);
        return twice
                && (older.isEmpty()
                        ? newExponent() >= STEEP
                        : newExponent() >= WORSE_EXPONENT
                                && newExponent() - exponent(older) >= WORSE_BY
                                && lastRatio() >= WORSE_RATIO);
    }

    /** The exponent that a test may allow: midway from the old law, or from a linear one, to the worse law, or else to the next power. */
    public double allowedExponent() {
        double old = older.size() > 1 ? Math.max(1, exponent(older)) : 1;
        return (old + (isWorse() ? newExponent() : old + 1)) / 2;
    }

    /**
     * How far the difference between the sides at its last size lies above the line through the two before, as a share of the old side's work.
     * Whatever both sides do cancels, and so does whatever is linear. So a quadratic term shows long before it matters.
     */
    double excess() {
        int last = sizes.size() - 1;
        IntToDoubleFunction difference =
                point -> (double) (newer.get(point) - (older.isEmpty() ? 0 : older.get(point)));
        double slope = (difference.applyAsDouble(last - 1) - difference.applyAsDouble(last - 2))
                / (double) (sizes.get(last - 1) - sizes.get(last - 2));
        double line = difference.applyAsDouble(last - 1) + slope * (double) (sizes.get(last) - sizes.get(last - 1));
        return (difference.applyAsDouble(last) - line) / ((older.isEmpty() ? newer : older).get(last) + 1.0);
    }
}
