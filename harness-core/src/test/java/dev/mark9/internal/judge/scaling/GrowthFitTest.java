package dev.mark9.internal.judge.scaling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.result.Growth;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GrowthFitTest {
    private static final double[] SIZES =
            IntStream.range(6, 15).mapToDouble(power -> 1 << power).toArray();

    private static GrowthFit fit(double[] sizes, DoubleUnaryOperator cost, Random random) {
        return new GrowthFit(
                sizes,
                Arrays.stream(sizes)
                        .map(n -> cost.applyAsDouble(n) * (1 + 0.02 * random.nextGaussian()))
                        .toArray());
    }

    @ParameterizedTest
    @EnumSource
    void eachLawIsFoundUnderNoiseAndAFixedCost(Growth law) {
        DoubleUnaryOperator cost = switch (law) {
            case CONSTANT -> n -> 20;
            case LOGARITHMIC -> n -> 3 + 4 * Math.log(n);
            case LINEAR -> n -> 50 + 2 * n;
            case N_LOG_N -> n -> 50 + 2 * n * Math.log(n);
            case QUADRATIC -> n -> 50 + n + n * n / 2;
            case CUBIC -> n -> 50 + n * n * n;
        };
        Random random = new Random(1);
        List<Growth> found = Stream.generate(() -> fit(SIZES, cost, random).law())
                .limit(100)
                .flatMap(Optional::stream)
                .toList();
        assertThat(found).containsOnly(law).hasSizeGreaterThanOrEqualTo(95);
    }

    @Test
    void whatFitsNoLawIsUnclear() {
        Random random = new Random(2);
        assertThat(Stream.of(
                        fit(SIZES, n -> Math.pow(n, 1.55), random),
                        fit(SIZES, n -> n < 1000 ? n : 30 * n, random),
                        fit(SIZES, n -> 1e6 / n, random),
                        fit(new double[] {100, 110, 120, 130}, n -> n * n, random)))
                .allMatch(fit -> fit.verdict().startsWith("unclear"));
    }

    @Test
    void anOuterLoopsCostDoesNotHideASquareNorMakeOne() {
        Random random = new Random(3);
        assertThat(fit(SIZES, n -> 100 * n + n * n / 5, random).law()).contains(Growth.QUADRATIC);
        assertThat(fit(SIZES, n -> 100 * n + n * n / 2000, random).law()).contains(Growth.LINEAR);
    }
}
