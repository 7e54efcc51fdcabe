package dev.mark9.internal.judge.scaling;

import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Units;
import dev.mark9.result.Growth;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Fits {@code a + b·f(n)} for each law f, by relative error and with neither term negative. A law is judged by how well it
 * predicts each size from the others.
 *
 * @param sizes ascending
 */
public record GrowthFit(double[] sizes, double[] times) {
    static final int MIN_SIZES = 4;

    /** Over a shorter range of sizes, neighbouring laws look alike. */
    private static final double MIN_RANGE = 8;

    private static final double MAX_ERROR = 0.25;
    /** The best law must beat the next by this factor, with both errors raised by what noise alone gives. */
    private static final double MARGIN = 1.5;

    private static final double NOISE = 0.02;
    private static final double FLAT = 0.12;
    private static final double CLOSE = 0.15;
    /** The share of the largest size's time that makes a term the leading one. */
    private static final double LEADING = 0.75;

    public static String formula(Growth law) {
        return switch (law) {
            case CONSTANT -> "1";
            case LOGARITHMIC -> "log n";
            case LINEAR -> "n";
            case N_LOG_N -> "n log n";
            case QUADRATIC -> "n²";
            case CUBIC -> "n³";
        };
    }

    private static double term(Growth law, double n) {
        return switch (law) {
            case CONSTANT -> 1;
            case LOGARITHMIC -> Math.log1p(n);
            case LINEAR -> n;
            case N_LOG_N -> n * Math.log1p(n);
            case QUADRATIC -> n * n;
            case CUBIC -> n * n * n;
        };
    }

    /** The laws, the best first. */
    public List<Growth> ranking() {
        return Arrays.stream(Growth.values())
                .sorted(Comparator.comparingDouble(this::error))
                .toList();
    }

    /** The law, if it is clear. */
    public Optional<Growth> law() {
        List<Growth> ranking = ranking();
        double least = error(ranking.get(0));
        if (sizes[sizes.length - 1] < MIN_RANGE * sizes[0]) {
            return Optional.empty();
        } else if (error(Growth.CONSTANT) <= Math.min(FLAT, 2 * (least + NOISE))) {
            return Optional.of(Growth.CONSTANT); // every other law contains it
        }
        return least <= MAX_ERROR && error(ranking.get(1)) + NOISE >= MARGIN * (least + NOISE)
                ? Optional.of(ranking.get(0))
                : Optional.empty();
    }

    /** The root mean square of the log errors at held-out sizes. */
    public double error(Growth law) {
        double plain = error(law, Growth.CONSTANT);
        if (law.compareTo(Growth.QUADRATIC) < 0) {
            return plain;
        }
        // Nested loops have a term for the outer ones too. Two powers can mimic much, so they must fit closely.
        Growth lower = law == Growth.CUBIC ? Growth.QUADRATIC : Growth.LINEAR;
        double nested = error(law, lower);
        double largest = sizes[sizes.length - 1];
        boolean leads = coefficients(law, lower, -1)[1] * term(law, largest) >= LEADING * times[times.length - 1];
        return leads && nested <= CLOSE ? Math.min(plain, nested) : plain;
    }

    private double error(Growth law, Growth lower) {
        double squares = 0;
        for (int held = 0; held < sizes.length; held++) {
            double[] fitted = coefficients(law, lower, held);
            squares += Math.pow(
                    Math.log((fitted[0] * term(lower, sizes[held]) + fitted[1] * term(law, sizes[held])) / times[held]),
                    2);
        }
        return Math.sqrt(squares / sizes.length);
    }

    /** The a and b of a·lower(n) + b·law(n), without the size at one index. */
    private double[] coefficients(Growth law, Growth lower, int held) {
        // Least squares of a·u + b·v against 1, where u and v are the terms over the time.
        double uu = 0, uv = 0, vv = 0, u1 = 0, v1 = 0;
        for (int i = 0; i < sizes.length; i++) {
            double weight = i == held ? 0 : 1 / times[i];
            double u = weight * term(lower, sizes[i]);
            double v = weight * term(law, sizes[i]);
            uu += u * u;
            uv += u * v;
            vv += v * v;
            u1 += u;
            v1 += v;
        }
        double determinant = uu * vv - uv * uv;
        double a = (u1 * vv - v1 * uv) / determinant;
        double b = (v1 * uu - u1 * uv) / determinant;
        if (law == lower || !(b > 0)) {
            return new double[] {u1 / uu, 0};
        }
        return a < 0 ? new double[] {0, v1 / vv} : new double[] {a, b};
    }

    /** The same over the larger sizes, of which there are at least three. */
    public GrowthFit upperHalf() {
        int from = Math.min(sizes.length / 2, sizes.length - 3);
        return new GrowthFit(
                Arrays.copyOfRange(sizes, from, sizes.length), Arrays.copyOfRange(times, from, times.length));
    }

    /** The k of n^k. */
    public Interval exponent() {
        return excessOver(Growth.CONSTANT);
    }

    /** The k of f(n)·n^k, with a 95% interval. */
    public Interval excessOver(Growth law) {
        SimpleRegression line = new SimpleRegression();
        for (int i = 0; i < sizes.length; i++) {
            line.addData(Math.log(sizes[i]), Math.log(times[i] / term(law, sizes[i])));
        }
        double half = line.getSlopeConfidenceInterval();
        return new Interval(line.getSlope(), line.getSlope() - half, line.getSlope() + half);
    }

    /** Such as {@code n log n}, or {@code unclear (nearest: n, n log n)}. */
    public String verdict() {
        return law().map(GrowthFit::formula)
                .orElseGet(() -> ranking().stream()
                        .limit(2)
                        .map(GrowthFit::formula)
                        .collect(Collectors.joining(", ", "unclear (nearest: ", ")")));
    }

    public String exponentText() {
        return Units.fixed(exponent().value(), 2) + " ±"
                + Units.fixed(exponent().high() - exponent().value(), 2);
    }

    public String describe() {
        return "grows as " + verdict() + ", free exponent " + exponentText();
    }
}
