package dev.mark9.internal.judge.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.common.data.QuietRatio;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.util.Random;
import org.junit.jupiter.api.Test;

class QuietRatioDetectorTest {
    private final QuietRatioDetector quietRatio = new QuietRatioDetector();
    private final Random random = new Random(1);

    /** Readings spread evenly over a range, each of which agrees with the one before. */
    private void read(int count, double low, double high) {
        for (int i = 0; i < count; i++) {
            long probe = (long) (random.nextDouble(low, high) * Signal.PROBE_SCALE);
            quietRatio.learn(new Sample(1, 1, 1, 0, 1, 0, 0, 0, 0, 0, probe, probe, 1, 0));
        }
    }

    @Test
    void aSteadyNeighbourIsNotTakenForQuiet() {
        read(900, 1.65, 2.35);
        read(200, 2.41, 2.42);
        assertThat(quietRatio.quietRatio()).isEqualTo(QuietRatio.ONLY_BUSY);
        read(30, 1.54, 1.55);
        assertThat(quietRatio.quietRatio().ratio()).isCloseTo(1.545, withinPercentage(1));
    }

    @Test
    void strayReadingsBeneathThePeakDoNotHideIt() {
        read(100, 1.0, 1.45);
        read(300, 1.54, 1.55);
        read(900, 1.65, 3);
        assertThat(quietRatio.quietRatio().ratio()).isCloseTo(1.545, withinPercentage(1));
    }

    @Test
    void aProbeThatIsMerelyBluntIsNotUsed() {
        assertThat(quietRatio.quietRatio()).isEqualTo(QuietRatio.UNKNOWN);
        read(1000, 1.5, 1.7);
        assertThat(quietRatio.quietRatio()).isEqualTo(QuietRatio.UNKNOWN);
    }
}
