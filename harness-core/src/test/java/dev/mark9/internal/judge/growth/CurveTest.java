package dev.mark9.internal.judge.growth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CurveTest {
    /** Each side's work is a power of the size. */
    private static Curve powers(double... exponents) {
        Curve curve = Curve.EMPTY;
        for (long size : new long[] {1000, 2000, 4000}) {
            curve = curve.plus(
                    size,
                    DoubleStream.of(exponents)
                            .mapToObj(exponent -> Math.round(Math.pow((double) size, exponent)))
                            .toList());
        }
        return curve;
    }

    @ParameterizedTest
    @CsvSource({"1, 2, 1.5", "1, 1.4, 1.2", "1.4, 2, 1.7", "0, 1.7, 1.35", "2, 3, 2.5"})
    void whatATestAllowsSeparatesTheTwoLaws(double older, double newer, double allowed) {
        assertThat(powers(older, newer).allowedExponent()).isCloseTo(allowed, within(0.01));
    }

    @Test
    void withOneSideTheOldLawIsLinear() {
        assertThat(powers(2).allowedExponent()).isCloseTo(1.5, within(0.01));
    }

    @Test
    void theTestOfAFaultLeavesRoomAboveTheOldLaw() {
        assertThat(powers(2, 2).allowedExponent()).isCloseTo(2.5, within(0.01));
        assertThat(Curve.EMPTY.allowedExponent()).isEqualTo(1.5);
    }
}
