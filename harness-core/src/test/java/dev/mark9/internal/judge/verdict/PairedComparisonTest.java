package dev.mark9.internal.judge.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.internal.Copies;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Confirmation;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PairedComparisonTest {
    private static final CaseData TEMPLATE = new SimulatedMachine()
            .runAll(List.of(Workload.of(100)), "--forks=1", "--preset=quick")
            .results()
            .get(0);

    private static CaseData side(String variant, double... nanos) {
        List<ForkData> forks = DoubleStream.of(nanos)
                .mapToObj(each ->
                        Copies.with(TEMPLATE.forks().get(0), Map.of("timeNs", each, "anyCoreNs", each, "gcNs", 0.0)))
                .toList();
        return Copies.with(
                TEMPLATE,
                Map.of(
                        "variant",
                        variant,
                        "forks",
                        forks,
                        "usedForks",
                        IntStream.range(0, nanos.length).boxed().toList()));
    }

    /** Judges pairs with these ratios, whose own levels differ far more than that. */
    private static ComparisonData judge(int tableSize, Look look, double... ratios) {
        double[] levels = IntStream.range(0, ratios.length)
                .mapToDouble(pair -> 50 + 7 * pair)
                .toArray();
        return new PairedComparison(
                        Settings.DEFAULTS, new ComparisonTable(Settings.DEFAULTS, tableSize), Launches.MATCHED, look, 2)
                .compare(
                        side("old", levels),
                        side(
                                "new",
                                IntStream.range(0, ratios.length)
                                        .mapToDouble(pair -> levels[pair] * ratios[pair])
                                        .toArray()));
    }

    @Test
    void whatAPairSharesCancelsAndTheRatioIsAGeometricMean() {
        ComparisonData slower = judge(1, Look.ONLY, 1.1, 1.12, 1.08);

        assertThat(slower.ratio().value()).isCloseTo(Math.cbrt(1.1 * 1.12 * 1.08), within(1e-9));
        assertThat(slower.verdict()).isEqualTo(Verdict.SLOWER);
        assertThat(judge(1, Look.ONLY, 0.9, 0.92, 0.88).verdict()).isEqualTo(Verdict.FASTER);
        assertThat(judge(1, Look.ONLY, 1, 1.001, 0.999).verdict()).isEqualTo(Verdict.SAME);
    }

    @Test
    void anUpperBoundUnderTheThresholdPassesWithoutAFirmVerdict() {
        ComparisonData passed = judge(1, Look.ONLY, 0.98, 0.99, 0.97);

        assertThat(passed.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(passed.details().notSlower()).isTrue();
        assertThat(judge(1, Look.ONLY, 1.02, 1.01, 1.03).details().notSlower()).isFalse();
    }

    @Test
    void twoPairsDecideNothingAndALargeTableAsksMoreOfAChange() {
        assertThat(judge(1, Look.EARLY, 2, 2).reason()).isEqualTo("only 2 pairs of forks; a verdict needs 3");
        assertThat(judge(1, Look.ONLY, 1.05, 1.06, 1.04).verdict()).isEqualTo(Verdict.SLOWER);
        assertThat(judge(1000, Look.ONLY, 1.05, 1.06, 1.04).reason()).isEqualTo(Confirmation.LACKING);
    }

    @Test
    void aLookThatOthersMayFollowIsWider() {
        assertThat(judge(1, Look.EARLY, 1, 1.01, 0.99).ratio().high())
                .isGreaterThan(judge(1, Look.ONLY, 1, 1.01, 0.99).ratio().high());
    }

    @Test
    void oneWildPairIsLeftOutAndNamedButTwoCount() {
        ComparisonData one = judge(1, Look.ONLY, 1, 1, 1, 0.5, 1, 1, 1, 1);

        assertThat(one.verdict()).isEqualTo(Verdict.SAME);
        assertThat(one.details().wildRatio()).isCloseTo(0.5, within(1e-9));
        assertThat(judge(1, Look.ONLY, 1, 1, 1, 0.5, 1, 0.5, 1, 1).details().wildRatio())
                .isNull();
    }
}
