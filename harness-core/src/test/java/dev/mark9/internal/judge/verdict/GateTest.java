package dev.mark9.internal.judge.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WorkChange;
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
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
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

    private static WorkChange work(double bytecodes, double bytes) {
        return new WorkChange(
                bytecodes,
                new Interval(bytecodes, bytecodes, bytecodes),
                bytecodes > 1 ? AllocationChange.Verdict.MORE : AllocationChange.Verdict.SAME,
                0.005,
                new WorkChange.Totals(1000, 10, 1000, 0, 0),
                new WorkChange.Totals(1000 * bytecodes, 10, 1000 * bytes, 0, 0),
                List.of(),
                "");
    }

    private RunData compareCounted(WorkChange work, Workload newer, String... options) {
        machine.counts = List.of(new Counted(new CaseId("pkg.Bench.m0", Map.of(), ""), null, null, work, "", 1, null));
        return machine.compare(Workload.of(100), newer, options);
    }

    @ParameterizedTest
    @CsvSource({"1, 1, matched, 2", "1.01, 1, matched, 3", "1, 1.01, matched, 3", "1, 1, natural, 4"})
    void twoMatchedPairsPassACaseOnlyIfNoCountHasGrown(double bytecodes, double bytes, String jit, int pairs) {
        RunData run = compareCounted(work(bytecodes, bytes), launches(100, 101), "--threshold=10%", "--jit=" + jit);

        assertThat(run.comparisons().get(0).pairs()).isEqualTo(pairs);
        assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.SAME);
        assertThat(status(run, "--fail-on-inconclusive")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"96, 104", "103, 103", "130, 130", "70, 70"})
    void twoPairsThatDisagreeOrShowAChangeDecideNothing(double first, double second) {
        RunData run = compareCounted(work(1, 1), launches(first, second), "--threshold=5%");

        assertThat(run.comparisons().get(0).pairs()).isGreaterThan(2);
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
    void aSlowerCaseEarnsTheOthersALargerChance() {
        ComparisonTable table = new ComparisonTable(Settings.DEFAULTS, 50);
        CaseId other = new CaseId("b", Map.of(), "new");
        assertThat(table.alphaOfSlower(other, 0.02)).isEqualTo(table.alphaOfAny());
        table.foundSlower(new CaseId("a", Map.of(), "new"));
        assertThat(table.alphaOfSlower(other, 0.02)).isEqualTo(2 * table.alphaOfAny());
    }

    @Test
    void workThatHasGrownPastTheThresholdNeedsNoCorrectionForTheTable() {
        ComparisonTable table = new ComparisonTable(Settings.DEFAULTS, 50);
        CaseId far = new CaseId("a", Map.of(), "new");
        CaseId near = new CaseId("b", Map.of(), "new");
        table.counted(far, work(1.05, 1));
        table.counted(near, work(1.01, 1));

        assertThat(table.alphaOfSlower(far, 0.02)).isEqualTo(ComparisonTable.falseAlarms(Settings.DEFAULTS));
        assertThat(table.alphaOfSlower(near, 0.02)).isEqualTo(table.alphaOfAny());
    }

    @Test
    void noiseThatTheProbeExplainsDoesNotLengthenAPair() {
        ToDoubleFunction<RunData> measuring = run -> run.results().get(0).forks().stream()
                .mapToDouble(fork ->
                        fork.progress().elapsedSeconds() - fork.progress().warmupSeconds())
                .average()
                .orElseThrow();
        double quiet = measuring.applyAsDouble(machine.compare(Workload.of(100), Workload.of(100)));
        SimulatedMachine busy = new SimulatedMachine();
        busy.steadyNeighbour = true;
        busy.busy = seconds -> new SplittableRandom((long) (seconds / 0.007)).nextBoolean();
        RunData run = busy.compare(Workload.of(100), Workload.of(100));

        assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.SAME);
        assertThat(measuring.applyAsDouble(run)).isLessThan(2 * quiet);
    }
}
