package dev.mark9.internal.common.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The samples are Akinshin's (Pro .NET Benchmarking, chapters 4 and 5); the expected values are NumPy's and SciPy's. */
class StatsTest {
    private static double[] values(String text) {
        return Arrays.stream(text.split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static void close(double actual, double expected) {
        assertThat(actual).isCloseTo(expected, within(1e-6 * Math.abs(expected) + 1e-12));
    }

    @ParameterizedTest
    @CsvSource({
        "99 104 105 108 114, 106, 105, 104, 108, 5.52268051, 0, 127.265876, 0.19947548, 1.40392368",
        "503 765 653 741 593, 651, 653, 593, 741, 107.666151, 0, 1065.58401, -0.196520373, 1.07997862",
        "95 101 304 97 295 314, 201, 198, 98, 301.75, 113.371954, 0, 518.916129, 0.00575627487, 0.7030737",
        "150 125 110 5000 115, 1100, 125, 115, 150, 2180.22075, 1, 9495.25378, 1.07317878, 2.07983973",
        "1 4 7 8 15 20, 9.16666667, 7.5, 4.75, 13.25, 7.08284312, 0, 29.0282813, 0.36377998, 1.33218084",
        "1 2 3 4 5 6 7 8 9, 5, 5, 3, 7, 2.73861279, 0, 9.60206118, 0, 1.39851852",
        "101 502 504 105 103 510 114, 277, 114, 104, 503, 213.638324, 0, 758.16068, 0.228525561, 0.797062268"
    })
    void summaries(
            String text,
            double mean,
            double median,
            double q1,
            double q3,
            double sd,
            int outliers,
            double high999,
            double skewness,
            double kurtosis) {
        double[] x = values(text);
        Summary summary = Summary.of(x);
        close(summary.mean(), mean);
        close(summary.median(), median);
        close(summary.q1(), q1);
        close(summary.q3(), q3);
        close(summary.sd(), sd);
        close(summary.mean() + Stats.halfWidth(x, 0.001), high999);
        close(summary.skewness(), skewness);
        close(summary.kurtosis(), kurtosis);
        assertThat(summary.outliers()).isEqualTo(outliers);
        assertThat(x).as("the caller's data").containsExactly(values(text));
    }

    @Test
    void madAndJarqueBera() {
        Summary summary = Summary.of(values("1 2 3 4 5 6 7 8 9"));
        close(summary.mad(), 2);
        close(summary.jarqueBera(), 9 / 6.0 * (1.77 - 3) * (1.77 - 3) / 4);
        assertThat(Summary.of(values("5 5 5")).jarqueBera()).isZero();
    }

    @Test
    void changePoints() {
        for (String stepped : List.of("504 520 513 2437 2542 2496", "954 981 941 1 2 1")) {
            assertThat(ChangePoint.best(values(stepped), 2)).hasValueSatisfying(point -> {
                assertThat(point.index()).isEqualTo(3);
                assertThat(point.t()).isGreaterThan(5);
            });
        }
        assertThat(ChangePoint.best(values("5 6 5 6 5 6 5 6"), 2).orElseThrow().t())
                .isLessThan(5);
        assertThat(ChangePoint.best(IntStream.range(0, 100).asDoubleStream().toArray(), 2)
                        .orElseThrow()
                        .explained())
                .isCloseTo(0.75, within(0.01));
    }

    @Test
    void modes() {
        Random random = new Random(1);
        double[] one = DoubleStream.generate(() -> 100 + 3 * random.nextGaussian())
                .limit(400)
                .toArray();
        double[] two =
                IntStream.range(0, 400).mapToDouble(i -> one[i] + 50 * (i % 2)).toArray();
        assertThat(Density.mvalue(one)).isLessThan(2.8);
        assertThat(Density.mvalue(two)).isGreaterThan(3.2);
        assertThat(Density.peaks(one, 0.02)).hasSize(1);
        assertThat(Density.peaks(two, 0.02)).extracting(Density.Peak::share).containsExactly(0.5, 0.5);
        close(Density.estimate(new double[] {0}, 2, new double[] {0})[0], 1 / (2 * Math.sqrt(2 * Math.PI)));
    }

    @ParameterizedTest
    @CsvSource({"15.27 15.17 15.24 15.38 15.29 15.10 15.24, 0.08", "231.04 212.00 212.76 229.68 218.80, 0.19"})
    void publishedLaunchesAreDistinct(String means, double sd) {
        Anova variance = Anova.of(Arrays.stream(values(means))
                .mapToObj(mean -> new Anova.Batch(20_000, mean, sd))
                .toList());
        assertThat(variance.p()).isLessThan(1e-9);
        assertThat(Math.sqrt(variance.between())).isCloseTo(Stats.sd(values(means)), withinPercentage(0.1));
        close(variance.within(), sd * sd);
    }
}
