package dev.mark9.internal.fork.worker.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.fork.worker.sampler.Window;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecondaryResultsTest {
    @Test
    void timingsKeepTheirCountTheirMaximumAndAllButHalfAPercent() {
        SecondaryResults secondaries =
                new SecondaryResults(new Job(List.of(), 1, false, 1, 0, List.of(), List.of(), 0, false));
        Random random = new Random(3);
        for (int i = 0; i < 2000; i++) {
            long nanos = (long) Math.exp(random.nextDouble(30));
            secondaries.record(nanos);
            secondaries.record(nanos);
            secondaries.record(Long.MAX_VALUE / 3);
            long[] pairs = SecondaryResults.timings(secondaries.drain());
            assertThat(new long[] {pairs[0], pairs[1], pairs[3], pairs.length})
                    .containsExactly(Long.MAX_VALUE / 3, 1, 2, 4);
            assertThat(pairs[2]).isCloseTo(nanos, withinPercentage(0.4));
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 100, 0", "900, 1100, 0.5", "1200, 1300, 1", "1900, 2300, 0.25", "0, 4000, 0.25", "2000, 2100, 0"})
    void aChunkCountsByItsShareOfTheWindow(long from, long to, double share) {
        Window window = new Window(new SampleRequest(1, 1, 1000, 0, SampleRequest.Round.SAME, false, false), 1);
        window.placeAt(1000);
        assertThat(window.share(from, to)).isEqualTo(share);
    }
}
