package dev.mark9.internal.judge.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.internal.Copies;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.result.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompareTest {
    private final SimulatedMachine machine = new SimulatedMachine();

    private static Verdict verdict(RunData run) {
        return run.comparisons().get(0).verdict();
    }

    private static int status(RunData run, String... options) {
        return Outcome.of(run, Settings.parse(List.of(options))).status();
    }

    private static RunData alone(SimulatedMachine on, double nanos, String... options) {
        return on.runAll(List.of(Workload.of(nanos)), options);
    }

    private static RunData stored(RunData older, RunData newer) {
        return new StoredComparison(older, newer, Settings.DEFAULTS)
                .compare(RunInfoFactory.of(Command.COMPARE, List.of(), Settings.DEFAULTS), name -> true);
    }

    @ParameterizedTest
    @CsvSource({
        "1.021, 1.04, SLOWER",
        "0.9, 0.98, FASTER",
        "0.981, 1.02, SAME",
        "1.01, 1.5, INCONCLUSIVE",
        "0.9, 0.981, INCONCLUSIVE"
    })
    void theFourVerdicts(double low, double high, Verdict expected) {
        assertThat(Ratios.verdict(new Interval(Math.sqrt(low * high), low, high), 0.02))
                .isEqualTo(expected);
    }

    @Test
    void aSlowdownIsFoundThroughNoiseAndFailsTheGate() {
        machine.busy = s -> s % 0.7 > 0.3;
        machine.pace = s -> 1 + 0.1 * Math.sin(s);
        RunData run = machine.compare(Workload.of(100), Workload.of(105));
        assertThat(verdict(run)).isEqualTo(Verdict.SLOWER);
        assertThat(run.comparisons().get(0).ratio().value())
                .isCloseTo(1.05, within(0.005))
                .isCloseTo(run.results().get(1).withGc() / run.results().get(0).withGc(), within(1e-9));
        assertThat(status(run)).isEqualTo(1);
    }

    @Test
    void sameAndFasterPass() {
        RunData same = machine.compare(Workload.of(100), Workload.of(100.5));
        RunData faster = machine.compare(Workload.of(1e8), Workload.of(10));
        assertThat(List.of(verdict(same), verdict(faster))).containsExactly(Verdict.SAME, Verdict.FASTER);
        assertThat(List.of(status(same), status(faster))).containsOnly(0);
    }

    @Test
    void extraCostThatIsAllGcIsSlower() {
        assertThat(verdict(machine.compare(Workload.of(100), Workload.of(100).collecting(500_000, 5_000_000))))
                .isEqualTo(Verdict.SLOWER);
    }

    @ParameterizedTest
    @ValueSource(longs = {5_000, 52_000, 58_000, 120_000, 2_000_000})
    void extraCostThatIsAllInARareCallIsSlower(long every) {
        RunData run = machine.compare(Workload.of(100), Workload.of(100).rare(every, 20 * every));
        assertThat(verdict(run)).isEqualTo(Verdict.SLOWER);
        assertThat(run.comparisons().get(0).ratio().value()).isCloseTo(1.2, within(0.04));
    }

    @Test
    void onePairIsNeverEvidence() {
        RunData run = machine.compare(Workload.of(100), Workload.of(300), "--forks=1");
        assertThat(verdict(run)).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(List.of(status(run), status(run, "--fail-on-inconclusive"))).containsExactly(3, 1);
    }

    @Test
    void allocationCanBeGated() {
        RunData run = machine.compare(Workload.of(100), Workload.of(100).collecting(Long.MAX_VALUE, 0));
        assertThat(List.of(status(run), status(run, "--alloc-threshold=10%"))).containsExactly(0, 1);
        assertThat(Reports.text(run)).contains("0 B to 64 B, more");
    }

    @Test
    void oneForksEscapeAnalysisFailsNoBuild() {
        Workload older = Workload.of(100).allocating(112);
        Workload newer = Workload.of(100).allocating(112);
        newer.extraBytes = fork -> fork == 1 ? 56 : 0;
        RunData run = machine.compare(older, newer, "--alloc-threshold=2%");
        assertThat(run.comparisons().get(0).details().allocation().verdict())
                .isNotEqualTo(AllocationChange.Verdict.MORE);
        assertThat(status(run, "--alloc-threshold=2%")).isZero();
    }

    @Test
    void aCoreThatIsNeverQuietStillGivesAVerdict() {
        machine.busy = s -> true;
        assertThat(verdict(machine.compare(Workload.of(100), Workload.of(104)))).isEqualTo(Verdict.SLOWER);
        assertThat(verdict(machine.compare(Workload.of(100), Workload.of(100)))).isEqualTo(Verdict.SAME);
    }

    @Test
    void storedRunsOfCodeThatFollowsTheClockAreComparedInCycles() {
        SimulatedMachine before = new SimulatedMachine();
        before.pace = s -> 1 + 0.03 * Math.sin(s / 2);
        machine.pace = s -> 1.1 + 0.03 * Math.sin(s / 2);
        ComparisonData comparison =
                stored(alone(before, 100), alone(machine, 100)).comparisons().get(0);
        assertThat(comparison.details().inCycles()).isTrue();
        assertThat(comparison.ratio().value()).isCloseTo(1, within(0.01));
    }

    @Test
    void aFailureOnEitherSideNeverPasses() {
        Workload broken = new Workload((fork, s) -> {
            throw new ForkFailed(new Failure("boom", "", ""));
        });
        for (RunData run :
                List.of(machine.compare(broken, Workload.of(100)), machine.compare(Workload.of(100), broken))) {
            assertThat(status(run)).isEqualTo(3);
            assertThat(run.unmatched()).extracting(Unmatched::reason).containsExactly(Unmatched.Reason.FAILED);
        }
    }

    @Test
    void storedRunsAreComparedAcrossForks() {
        RunData older = alone(new SimulatedMachine(), 100);
        assertThat(verdict(stored(older, alone(new SimulatedMachine(), 110)))).isEqualTo(Verdict.SLOWER);
        assertThat(verdict(stored(older, older))).isEqualTo(Verdict.SAME);
        assertThat(stored(older, alone(new SimulatedMachine(), 200, "--forks=2"))
                        .comparisons()
                        .get(0)
                        .reason())
                .contains("only 2 forks");
    }

    @Test
    void storedRunsOnAMachineInAnotherStateGetNoFirmVerdict() {
        RunData older = alone(new SimulatedMachine(), 100);
        machine.busy = s -> s > 0.8;
        assertThat(stored(older, alone(machine, 100)).comparisons().get(0).reason())
                .contains("not equally quiet");
        SimulatedMachine throttled = new SimulatedMachine();
        throttled.pace = s -> 1.08;
        assertThat(verdict(stored(older, alone(throttled, 100)))).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void storedRunsThatWereBothBusyGetNoFirmVerdict() {
        machine.busy = s -> true;
        SimulatedMachine busier = new SimulatedMachine();
        busier.busy = s -> true;
        busier.pace = s -> 1.3;
        assertThat(verdict(stored(alone(machine, 100), alone(busier, 100)))).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void addedAndRemovedCasesAreListedAndNothingInCommonIsRefused() {
        RunData one = alone(new SimulatedMachine(), 100);
        RunData two = machine.runAll(List.of(Workload.of(100), Workload.of(100)));
        assertThat(stored(one, two).unmatched()).extracting(Unmatched::reason).containsExactly(Unmatched.Reason.ADDED);
        assertThat(stored(two, one).unmatched())
                .extracting(Unmatched::reason)
                .containsExactly(Unmatched.Reason.REMOVED);
        assertThatThrownBy(() -> stored(one, alone(machine, 100)))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("no case in common");
    }

    @Test
    void aStoredGroupsMembersAllowForTheClockToo() {
        machine.pace = s -> 1.08;
        List<ComparisonData> comparisons = stored(
                        asGroup(alone(new SimulatedMachine(), 100)), asGroup(alone(machine, 100)))
                .comparisons();
        assertThat(comparisons)
                .extracting(ComparisonData::verdict)
                .containsExactly(Verdict.INCONCLUSIVE, Verdict.INCONCLUSIVE);
        assertThat(comparisons.get(1).ratio().low())
                .isCloseTo(comparisons.get(0).ratio().low(), within(1e-9));
    }

    /** The same run, as that of a group with one member. */
    private static RunData asGroup(RunData run) {
        Map<String, ?> member =
                Map.of("metrics", List.of(new Metric("member", Job.CountKind.ROLE, 1, 1000, 1, 0, null, null)));
        CaseData result = run.results().get(0);
        List<ForkData> forks =
                result.forks().stream().map(fork -> Copies.with(fork, member)).toList();
        return Copies.with(
                run, Map.of("results", List.of(Copies.with(Copies.with(result, member), Map.of("forks", forks)))));
    }
}
