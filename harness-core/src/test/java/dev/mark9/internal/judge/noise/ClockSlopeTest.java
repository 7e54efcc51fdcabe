package dev.mark9.internal.judge.noise;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClockSlopeTest {
    private static ClockSlope of(double slope, double error) {
        return ClockSlope.of(SlopeEvidence.of(slope, error));
    }

    @ParameterizedTest
    @CsvSource({"0.85, 0.2, 1, 1", "1.4, 0.2, 1, 1", "0.1, 0.2, 0, 0", "-3, 0.01, 0, 0.01", "0.4, 0.05, 0.39, 0.41"})
    void aRoughSlopeIsDrawnToTheNearerEndAndAClearOneIsKept(double seen, double error, double low, double high) {
        assertThat(of(seen, error).value()).isBetween(low, high);
    }

    @Test
    void aSlopeThatCouldBeEitherEndHasALargeError() {
        assertThat(of(0.5, 0.4).error()).isGreaterThan(0.35);
    }

    @Test
    void withoutEvidenceNothingIsMoved() {
        assertThat(of(1, 2)).isEqualTo(ClockSlope.UNKNOWN);
        assertThat(ClockSlope.of(SlopeEvidence.NONE)).isEqualTo(ClockSlope.UNKNOWN);
    }
}
