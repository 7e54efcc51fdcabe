package dev.mark9.internal.judge.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What passes a gate, what fails it, and what that costs. */
class GateTest {
    private final SimulatedMachine machine = new SimulatedMachine();
    private final List<Pass> passes = new ArrayList<>();

    private static int status(RunData run, String... options) {
        return Outcome.of(run, Settings.parse(List.of(options))).status();
    }

    /** Its launches take these times in turn. */
    private static Workload launches(double... nanos) {
        return new Workload((fork, seconds) -> nanos[fork % nanos.length]);
    }

    private RunData table(List<Workload> olds, List<Workload> news, String... options) {
        return machine.run(
                Plan.of(IntStream.range(0, olds.size())
                        .mapToObj(i -> machine.sides("pkg.Bench.m" + i, olds.get(i), news.get(i)))
                        .toList()),
                Command.COMPARE,
                passes::add,
                options);
    }

    @Test
    void anUpperBoundUnderTheThresholdPassesAndEndsTheCase() {
        RunData run = machine.compare(Workload.of(100), launches(97.5, 99, 98.3));
        ComparisonData comparison = run.comparisons().get(0);
        assertThat(comparison.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(comparison.details().notSlower()).isTrue();
        assertThat(comparison.pairs()).isEqualTo(3);
        assertThat(status(run, "--fail-on-inconclusive")).isZero();
        assertThat(Reports.text(run)).contains("No regression: 1 not slower");
    }

    @Test
    void whatMayBeFasterWaitsUntilNothingMayBeSlower() {
        RunData run =
                table(List.of(Workload.of(100), Workload.of(100)), List.of(launches(94, 97, 95.5), launches(98, 102)));
        List<Integer> order = passes.stream().map(Pass::group).toList();
        assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.FASTER);
        assertThat(run.comparisons().get(1).pairs()).isGreaterThan(4);
        assertThat(Collections.frequency(order.subList(0, order.lastIndexOf(1)), 0))
                .isEqualTo(3);
    }

    @Test
    void aLargeChangeNeedsOnlyTheLeastPairs() {
        ComparisonData comparison = machine.compare(Workload.of(100), launches(130, 132, 131))
                .comparisons()
                .get(0);
        assertThat(comparison.verdict()).isEqualTo(Verdict.SLOWER);
        assertThat(comparison.pairs()).isEqualTo(3);
    }

    @Test
    void aLikelyRegressionOutlastsTheBudget() {
        RunData run = machine.compare(Workload.of(100), launches(102, 114, 108), "--max-time=3s");
        assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.SLOWER);
        assertThat(run.results().get(0).elapsedSeconds() * 2).isGreaterThan(3);
    }

    @ParameterizedTest
    @CsvSource({"--forks=2, the number of forks", "--time-limit=5s, --time-limit", "--max-time=1s, --max-time"})
    void aLikelyRegressionThatALimitStopsFailsAndSaysWhy(String limit, String why) {
        RunData run = machine.compare(Workload.of(100), launches(100, 300, 110), limit);
        assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(status(run)).isEqualTo(Outcome.FAILED);
        assertThat(status(run, "--report-only=m0")).isZero();
        assertThat(Reports.text(run)).containsPattern("Likely regression, unconfirmed because [^:]*" + why);
    }

    @Test
    void oneSlowCaseDoesNotEndTheTable() {
        RunData run = table(
                List.of(Workload.of(2e9), Workload.of(100), Workload.of(100)),
                List.of(Workload.of(2e9), Workload.of(100), Workload.of(1000)),
                "--time-limit=38s");
        assertThat(run.comparisons())
                .extracting(ComparisonData::verdict)
                .containsExactly(Verdict.INCONCLUSIVE, Verdict.SAME, Verdict.SLOWER);
    }

    @ParameterizedTest
    @CsvSource({"10, 100", "1000, 100", "1e6, 100", "10, 1e7"})
    void aFarSlowerSideGetsItsVerdictInSeconds(double nanos, double factor) {
        RunData run = machine.compare(Workload.of(nanos), Workload.of(nanos * factor));
        assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.SLOWER);
        assertThat(run.comparisons().get(0).ratio().value()).isCloseTo(factor, withinPercentage(3));
        assertThat(machine.nanoTime() / 1e9).isLessThan(12);
    }

    @ParameterizedTest
    @ValueSource(doubles = {20, 900})
    void oneWildPairIsLeftOutAndNamed(double nanos) {
        RunData run = machine.compare(Workload.of(100), new Workload((fork, seconds) -> fork == 1 ? nanos : 100));
        ComparisonData comparison = run.comparisons().get(0);
        assertThat(comparison.verdict()).isEqualTo(Verdict.SAME);
        assertThat(comparison.details().wildRatio()).isCloseTo(nanos / 100, withinPercentage(2));
        assertThat(Reports.text(run))
                .contains("far from all the others, and was left out")
                .doesNotContain("(rough)");
    }

    @Test
    void slowLaunchesThatComeAgainAreNotLeftOut() {
        ComparisonData comparison = machine.compare(Workload.of(100), launches(100, 200, 100, 100))
                .comparisons()
                .get(0);
        assertThat(comparison.details().wildRatio()).isNull();
        assertThat(comparison.details().notSlower()).isFalse();
    }

    @Test
    void aCaseThatAllocatesMoreIsASuspectWithALargerChanceOfItsOwn() {
        ComparisonTable table = new ComparisonTable(Settings.DEFAULTS, 50);
        CaseId suspect = new CaseId("a", Map.of(), "new");
        CaseId other = new CaseId("b", Map.of(), "new");
        table.suspect(suspect);
        assertThat(table.alphaOfSlower(suspect)).isEqualTo(ComparisonTable.falseAlarms(Settings.DEFAULTS));
        assertThat(table.alphaOfSlower(other)).isEqualTo(table.alphaOfAny());
        table.foundSlower(suspect);
        assertThat(table.alphaOfSlower(other)).isEqualTo(2 * table.alphaOfAny());
    }
}
