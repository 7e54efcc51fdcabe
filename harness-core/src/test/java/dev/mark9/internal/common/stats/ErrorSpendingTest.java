package dev.mark9.internal.common.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorSpendingTest {
    private static final NormalDistribution NORMAL = new NormalDistribution(null, 0, 1);

    @ParameterizedTest
    @CsvSource({"0.05, 4, 4", "0.05, 4, 12", "0.05, 2, 60", "0.01, 4, 20"})
    void allLooksTogetherSpendTheChanceOfErrorAndNoMore(double alpha, int firstLook, int lastLook) {
        ErrorSpending rule = ErrorSpending.of(alpha, firstLook);
        double[] bounds = IntStream.rangeClosed(0, lastLook)
                .mapToDouble(count -> count < firstLook
                        ? Double.POSITIVE_INFINITY
                        : -NORMAL.inverseCumulativeProbability(rule.nominalAlpha(count, count == lastLook))
                                * Math.sqrt(count))
                .toArray();
        Random random = new Random(3);
        int trials = 100_000;
        int errors = 0;
        for (int trial = 0; trial < trials; trial++) {
            double sum = 0;
            int count = 0;
            while (count < lastLook && sum <= bounds[count]) {
                sum += random.nextGaussian();
                count++;
            }
            errors += sum > bounds[count] ? 1 : 0;
        }
        assertThat((double) errors / trials).isCloseTo(alpha, withinPercentage(10));
    }
}
