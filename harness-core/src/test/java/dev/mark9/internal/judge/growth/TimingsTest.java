package dev.mark9.internal.judge.growth;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class TimingsTest {
    /** Fails if it is asked for more than these. */
    private static DoubleSupplier times(double... nanos) {
        return DoubleStream.of(nanos).iterator()::nextDouble;
    }

    @Test
    void whereTheTimesAgreeWithTheCountsOnlyTheBriefOneIsTakenAgain() {
        assertThat(new Timings(100, 400).retried(times(60, 20, 10, 30), times()))
                .isEqualTo(new Timings(10, 400));
    }

    @Test
    void aDisturbedTimeDoesNotLoseAFinding() {
        Timings least = new Timings(300, 410).retried(times(250, 100, 120, 110), times(400, 900));
        assertThat(least).isEqualTo(new Timings(100, 400));
        assertThat(least.isSlower()).isTrue();
    }

    @Test
    void aDisturbedRetryDoesNotMakeOne() {
        assertThat(new Timings(100, 200).retried(() -> 100, () -> 900).isSlower())
                .isFalse();
    }
}
