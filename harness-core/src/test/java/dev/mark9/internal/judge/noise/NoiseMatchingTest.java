package dev.mark9.internal.judge.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.internal.common.data.QuietRatio;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NoiseMatchingTest {
    private static final double QUIET = 2;
    private static final double BUSY = 3;
    private static final List<QuietFilter> FILTERS = Collections.nCopies(2, new QuietFilter(QuietRatio.of(QUIET)));

    private static Stream<Sample> samples(int count, long nanos, double before, double after) {
        return Collections.nCopies(
                count,
                new Sample(
                        1,
                        nanos,
                        nanos,
                        0,
                        nanos,
                        0,
                        0,
                        0,
                        0,
                        0,
                        (long) (before * Signal.PROBE_SCALE),
                        (long) (after * Signal.PROBE_SCALE),
                        0,
                        0))
                .stream();
    }

    /** A fork whose calls take half as long again while the core is busy. */
    private static List<Sample> fork(long nanos, int quiet, int busy) {
        return Stream.concat(samples(quiet, nanos, QUIET, QUIET), samples(busy, nanos * 3 / 2, BUSY, BUSY))
                .toList();
    }

    private static double matchedRatio(List<Sample> older, List<Sample> newer) {
        double[] factors = NoiseMatching.factors(FILTERS, List.of(older, newer)).orElseThrow();
        return factors[1]
                * Stats.mean(Stats.of(newer, Sample::nanos))
                / (factors[0] * Stats.mean(Stats.of(older, Sample::nanos)));
    }

    @Test
    void aForkThatMetMoreNoiseIsNotSlowerForIt() {
        assertThat(matchedRatio(fork(1000, 80, 20), fork(1000, 20, 80))).isCloseTo(1, within(1e-9));
        assertThat(matchedRatio(fork(1000, 20, 80), fork(1100, 80, 20))).isCloseTo(1.1, within(1e-9));
    }

    @Test
    void aRareSlowCallStaysInTheFigure() {
        List<Sample> stalling = Stream.concat(fork(1000, 99, 0).stream(), samples(1, 101_000, QUIET, QUIET))
                .toList();

        assertThat(matchedRatio(fork(1000, 100, 0), stalling)).isCloseTo(2, within(1e-9));
    }

    @Test
    void forksWithTooLittleKnownNoiseInCommonAreNotMatched() {
        assertThat(NoiseMatching.factors(FILTERS, List.of(fork(1000, 97, 3), fork(1000, 3, 97))))
                .isEmpty();
        assertThat(NoiseMatching.factors(
                        FILTERS,
                        Collections.nCopies(2, samples(100, 1000, QUIET, BUSY).toList())))
                .isEmpty();
        assertThat(NoiseMatching.factors(
                        Collections.nCopies(2, QuietFilter.NONE), Collections.nCopies(2, fork(1000, 50, 50))))
                .isEmpty();
    }

    @Test
    void aForkWithNoCleanSampleIsNotMatched() {
        List<Sample> disturbed = Stream.of(Taint.GC, Taint.PREEMPTED)
                .map(taint -> new Sample(1, 1000, 1000, 0, 1000, taint.bit(), 0, 0, 0, 0, 20_000, 20_000, 0, 0))
                .toList();

        assertThat(NoiseMatching.factors(FILTERS, List.of(fork(1000, 50, 50), disturbed)))
                .isEmpty();
    }
}
