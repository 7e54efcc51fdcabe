package dev.mark9.internal.judge.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.judge.noise.CaseNoise;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.report.ReportsTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole engine, on replayed workers whose true cost is known. */
class AdaptiveTest {
    private final SimulatedMachine machine = new SimulatedMachine();

    private static void reads(CaseData result, double nanos, double percent) {
        assertThat(result.time().value()).isCloseTo(nanos, withinPercentage(percent));
    }

    @Test
    void aSteadyBenchmarkStopsEarlyWithShortSamples() {
        CaseData result = machine.run(Workload.of(100));
        reads(result, 100, 0.2);
        assertThat(result.forks())
                .hasSize(6)
                .allSatisfy(fork -> assertThat(fork.counts().callsPerSample()).isEqualTo(4096));
        assertThat(result.elapsedSeconds()).isLessThan(6);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void aCoarseTimerGetsLongSamples() {
        machine.timerNanos = 2000;
        assertThat(machine.run(Workload.of(100)).forks())
                .allSatisfy(fork -> assertThat(fork.counts().sampleNs()).isGreaterThan(2e6));
    }

    @Test
    void aLongCompilationIsWaitedFor() {
        CaseData result = machine.run(new Workload((fork, s) -> s < 2.5 ? 700 : 100).compiling(s -> s < 2.5));
        reads(result, 100, 0.5);
        assertThat(result.forks())
                .allSatisfy(fork -> assertThat(fork.progress().warmupSeconds()).isBetween(2.5, 3.0));
    }

    @Test
    void theFirstForkFindsALateCompilationAndTeachesTheRest() {
        CaseData result = machine.run(
                new Workload((fork, s) -> s < 1.5 ? 130 : 100).compiling(s -> s < 0.05 || (s > 1.4 && s < 1.5)));
        reads(result, 100, 0.5);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void aShortLateCompilationThatChangesNothingIsNotEarlier() {
        CaseData result = machine.run(Workload.of(100).compiling(s -> s < 0.05 || (s > 1.4 && s < 1.45)));
        assertThat(result.forks())
                .allSatisfy(fork -> assertThat(fork.progress().warmupSeconds()).isLessThan(0.2));
    }

    @Test
    void theLeastWarmupIsKept() {
        assertThat(machine.run(Workload.of(100), "--warmup=3s").forks())
                .hasSizeGreaterThanOrEqualTo(3)
                .allSatisfy(fork -> assertThat(fork.progress().warmupSeconds()).isGreaterThanOrEqualTo(3));
    }

    @Test
    void aBusyCoreIsDiscardedButStaysInRaw() {
        machine.busy = s -> s % 0.3 > 0.12;
        CaseData result = machine.run(Workload.of(100));
        reads(result, 100, 0.5);
        assertThat(result.raw()).isGreaterThan(120);
        assertThat(result.counts().discards().get("busy-core")).isPositive();
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void forksThatNeverSawAQuietCoreAreNotMixedIn() {
        machine.busy = s -> s > 3.5 && s < 7.5;
        CaseData result = machine.run(Workload.of(100));
        reads(result, 100, 0.5);
        assertThat(result.usedForks().size()).isLessThan(result.forks().size());
    }

    @ParameterizedTest
    @CsvSource({"50, 250000", "500, 2500000", "4000, 20000000", "100000, 100000000"})
    void aRareCostCountsEvenWhenItIsAlwaysPreempted(long nanos, long rareNanos) {
        for (boolean contended : new boolean[] {false, true}) {
            machine.contended = contended;
            reads(
                    machine.run(Workload.of((double) nanos).rare(5000, rareNanos)),
                    (double) nanos + rareNanos / 5000.0,
                    5);
        }
    }

    @Test
    void collectionsLeaveTheTimeAndStayInWithGc() {
        CaseData result = machine.run(Workload.of(100).collecting(100_000, 2_000_000));
        reads(result, 100, 0.5);
        assertThat(result.withGc()).isCloseTo(120, withinPercentage(2));
        assertThat(result.bytesPerOp()).isEqualTo(64);
        assertThat(result.counts().discards().get("gc"))
                .isEqualTo(result.counts().gcCount());
    }

    @Test
    void repeatedCollectionsShortenSamples() {
        CaseData result = machine.run(Workload.of(100).collecting(5000, 1_000_000));
        reads(result, 100, 1);
        assertThat(result.counts().kept()).isEmpty();
        assertThat(result.forks())
                .allSatisfy(fork -> assertThat(fork.counts().callsPerSample()).isLessThanOrEqualTo(1024));
    }

    @Test
    void aCallThatAlwaysCollectsKeepsItsSamples() {
        CaseData result = machine.run(Workload.of(1000).collecting(1, 3_000_000));
        reads(result, 3_001_000, 0.1);
        assertThat(result.withGc()).isEqualTo(result.time().value());
        assertThat(result.counts().kept()).containsExactly("gc");
    }

    @Test
    void heapGrowthIsWarmupEvenWhenItComesLate() {
        CaseData result = machine.run(Workload.of(100).faulting(s -> s > 0.2 && s < 1.2));
        reads(result, 100, 0.5);
        assertThat(result.raw()).isLessThan(110);
    }

    @Test
    void theColdStartOfEachTurnIsNotInTheFigure() {
        machine.coldNanos = 2_500_000;
        CaseData result = machine.run(Workload.of(100));
        reads(result, 100, 0.5);
        assertThat(result.raw()).isGreaterThan(104);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void aLongCompilationDoesNotUseUpTheWaitForTheHeap() {
        CaseData result = machine.run(Workload.of(100).compiling(s -> s < 2.7).faulting(s -> s > 2.6 && s < 3.3));
        reads(result, 100, 0.5);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void aLongTurnDoesNotEndTheWaitForTheHeap() {
        for (double faultsEnd : new double[] {0.6, 2.5}) {
            Workload growing = Workload.of(100).faulting(s -> s < faultsEnd);
            growing.stallAt = 0.5;
            CaseData result = machine.run(growing);
            reads(result, 100, 0.5);
            assertThat(result.counts().kept()).isEmpty();
        }
    }

    @Test
    void faultsThatNeverStopAreTheBenchmarksOwn() {
        Workload mapping = Workload.of(100).faulting(s -> true);
        mapping.faultsInHeap = false;
        CaseData result = machine.run(mapping);
        reads(result, 500, 1);
        assertThat(result.counts().kept()).containsExactly("page-faults");
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void aHeapThatOutgrowsTheWaitIsWarnedOf() {
        CaseData result = machine.run(Workload.of(100).faulting(s -> s < 20));
        reads(result, 500, 1);
        assertThat(result.warnings()).singleElement().satisfies(warning -> {
            assertThat(warning.id()).isEqualTo("no-steady-state");
            assertThat(warning.message()).contains("heap was still taking new pages");
        });
    }

    @Test
    void aForkMeasuresForLongerTheMoreARareCostWeighs() {
        // Both come every 0.15 s. A fork can miss one of 4 ms in 0.4 s at little harm, but needs eight of 30 ms.
        CaseData light = machine.run(Workload.of(100).collecting(1_500_000, 4_000_000));
        CaseData heavy = machine.run(Workload.of(100).collecting(1_500_000, 30_000_000));

        assertThat(light.withGc()).isCloseTo(102.7, withinPercentage(0.7));
        assertThat(measuredSeconds(light.forks().get(1))).isBetween(0.35, 0.6);
        assertThat(heavy.withGc()).isCloseTo(120, withinPercentage(2));
        assertThat(measuredSeconds(heavy.forks().get(1))).isGreaterThan(1.2);
    }

    private static double measuredSeconds(ForkData fork) {
        return fork.progress().elapsedSeconds() - fork.progress().warmupSeconds();
    }

    @Test
    void itDoesWithoutTheOptionalSignals() {
        machine.bare = true;
        CaseData result = machine.run(Workload.of(100).collecting(1_000_000, 2_000_000));
        reads(result, 100, 0.5);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void aVerySlowCallFinishes() {
        CaseData result = machine.run(Workload.of(2e9).compiling(s -> false));
        reads(result, 2e9, 1);
        assertThat(result.elapsedSeconds()).isLessThan(15);
    }

    @Test
    void passesAreShuffledByTheSeed() {
        List<List<String>> orders = new ArrayList<>();
        for (String seed : List.of("1", "1", "2")) {
            SimulatedMachine each = new SimulatedMachine();
            each.runAll(Collections.nCopies(4, Workload.of(1000)), "--forks=3", "--preset=quick", "--seed=" + seed);
            orders.add(each.launches.subList(2, 14));
        }
        assertThat(orders.get(0)).isEqualTo(orders.get(1)).isNotEqualTo(orders.get(2));
        assertThat(orders.get(0).subList(4, 8)).doesNotHaveDuplicates();
    }

    @Test
    void mark8DoublesUntilATimingLastsAQuarterOfASecond() {
        CaseData result = machine.run(Workload.of(100), "--method=mark8");
        reads(result, 100, 0.5);
        assertThat(result.forks())
                .allSatisfy(fork -> assertThat(
                                List.of(fork.counts().samples(), fork.counts().callsPerSample()))
                        .containsExactly(10L, 1L << 22));
    }

    @Test
    void minimumTakesTheLeastOfShortSamples() {
        machine.busy = s -> s % 0.1 > 0.02;
        CaseData result = machine.run(Workload.of(100).rare(100_000, 10_000_000), "--method=minimum");
        assertThat(result.time().value()).isBetween(97.0, 100.0);
        assertThat(Stream.of(1, 500, 2000).map(MinimumStrategy::callsFor)).containsExactly(989, 501, 2);
    }

    @Test
    void aSlowCallThatLostItsCompiledCodeIsWaitedFor() {
        Workload relapsing = new Workload(
                        (fork, seconds) -> (seconds > 0.15 && seconds < 0.25) || seconds > 3 ? 30e6 : 90e6)
                .compiling(seconds -> seconds < 0.05 || (seconds > 2.9 && seconds < 3));
        assertThat(new SimulatedMachine().run(relapsing).time().value()).isCloseTo(30e6, withinPercentage(2));
    }

    @Test
    void aCoreThatIsBusyFromTheStartIsWaitedOut() {
        machine.busy = s -> s < 15;
        reads(machine.run(Workload.of(100)), 100, 0.5);
    }

    @Test
    void aCoreThatIsNeverQuietIsReported() {
        machine.busy = s -> true;
        CaseData result = machine.run(Workload.of(100));
        assertThat(result.warnings()).extracting(WarningData::id).containsExactly("noisy-machine");
        assertThat(result.elapsedSeconds()).isLessThan(30);
        assertThat(result.stopReason()).isEqualTo(StopReason.OVERTIME);
    }

    @Test
    void aCaseGetsThreeForksWhateverTheyTakeAndThenKeepsToItsBudget() {
        CaseData result = machine.run(Workload.of(100).compiling(s -> s < 2.5));
        assertThat(result.forks()).hasSize(3);
        assertThat(result.stopReason()).isEqualTo(StopReason.BUDGET);
    }

    @Test
    void aForkWaitsForAQuietStretch() {
        machine.busy = s -> s % 1 > 0.05;
        CaseData result = machine.run(Workload.of(100));
        reads(result, 100, 0.5);
        assertThat(result.usedForks()).hasSameSizeAs(result.forks());
        assertThat(result.forks())
                .extracting(fork -> fork.progress().stopReason())
                .contains(StopReason.CLEAN_SAMPLES);
    }

    @Test
    void aWarmForkWaitsForAQuietCoreRatherThanBeReplaced() {
        machine.busy = s -> s > 1 && s % 2.5 > 0.05;
        CaseData result = machine.run(Workload.of(100).compiling(s -> s < 1.2));
        reads(result, 100, 0.5);
        assertThat(result.forks()).hasSize(3).hasSameSizeAs(result.usedForks());
    }

    @Test
    void slightlySlowerCallsCountAlthoughTheyArePreemptedMoreOften() {
        machine.contended = true;
        reads(machine.run(Workload.of(1e6).rare(3, 1_500_000)), 1.5e6, 3);
    }

    @Test
    void callsLongerThanAQuietStretchDoNotWaitForOne() {
        machine.busy = s -> s > 1;
        assertThat(machine.run(Workload.of(2e7)).forks().stream().skip(1))
                .isNotEmpty()
                .allSatisfy(fork -> assertThat(fork.progress().elapsedSeconds()).isLessThan(0.6));
    }

    @Test
    void aRareCallThatFaultsOutsideTheHeapCounts() {
        Workload mapping = Workload.of(100).rare(20_000, 2_000_000);
        mapping.rareFaults = 256;
        reads(machine.run(mapping), 200, 5);
    }

    @Test
    void aCaseThatFinishedBesideASteadyNeighbourIsTakenUpAgain() {
        machine.steadyNeighbour = true;
        machine.busy = s -> s < 17;
        Workload slowToSettle = new Workload((fork, s) -> 100 + 10 * (fork % 2)).compiling(s -> s < 2.2);
        reads(
                machine.runAll(List.of(Workload.of(100), slowToSettle, slowToSettle, Workload.of(100)), "--max-time=3s")
                        .results()
                        .get(0),
                100,
                1);
    }

    @Test
    void aRisingCostIsSeenOnACoreThatIsSeldomQuiet() {
        machine.busy = s -> s % 1 > 0.04;
        assertThat(machine.run(new Workload((fork, s) -> 100 * Math.sqrt(s + 0.01)))
                        .warnings())
                .extracting(WarningData::id)
                .contains("no-steady-state");
        assertThat(machine.run(Workload.of(100)).warnings())
                .extracting(WarningData::id)
                .doesNotContain("no-steady-state");
    }

    @Test
    void waitingBehindItsOwnThreadsIsCostAndBehindOtherProcessesIsNot() {
        Workload pooled = Workload.of(100);
        pooled.behindOwnThreads = 0.8;
        CaseData result = machine.run(pooled);
        reads(result, 500, 0.5);
        assertThat(result.warnings()).isEmpty();
        machine.contended = true;
        reads(machine.run(Workload.of(100)), 100, 0.5);
        pooled.behindOwnThreads = 0.3;
        assertThat(machine.run(pooled).warnings()).extracting(WarningData::id).contains("noisy-machine");
    }

    @Test
    void aStopIsChargedNeitherToTheBenchmarkNorToItsBudget() {
        Workload stopped = Workload.of(100);
        stopped.stoppedAt = 0.15;
        CaseData result = machine.run(stopped);
        reads(result, 100, 0.5);
        assertThat(result.raw()).isLessThan(101);
        assertThat(result.forks()).hasSize(6);
    }

    @Test
    void workInTheBackgroundMakesForksRunOneAtATime() {
        Workload spinning = Workload.of(100);
        spinning.background = 0.5;
        assertThat(machine.compare(Workload.of(100), spinning)
                        .comparisons()
                        .get(0)
                        .oneAtATime())
                .contains("between its turns");
        assertThat(machine.launches.subList(machine.launches.size() - 4, machine.launches.size()))
                .satisfies(last -> assertThat(last.get(1)).isEqualTo(last.get(2)));
        assertThat(machine.compare(Workload.of(100), Workload.of(100))
                        .comparisons()
                        .get(0)
                        .oneAtATime())
                .isEmpty();
    }

    @Test
    void theProbeResolvesATimerThatTicksEvery100Nanoseconds() {
        machine.tickNanos = 100;
        machine.busy = s -> s % 0.3 > 0.12;
        CaseData result = machine.run(Workload.of(100));
        reads(result, 100, 0.5);
        assertThat(result.choice().quietCore()).isTrue();
        assertThat((double) result.counts().cleanSamples() / result.counts().samples())
                .isGreaterThan(0.45);
    }

    @Test
    void signalsThatTheSystemLacksAreNamedAndNothingIsCalledClean() {
        machine.bare = true;
        RunData run = machine.runAll(List.of(Workload.of(100)));
        assertThat(new CaseNoise(run.results().get(0)).unobserved())
                .containsExactly("page-faults", "preempted", "busy-core");
        assertThat(Reports.text(run)).contains("gives no signal for");
        assertThat(ReportsTest.verbose(run)).containsPattern("0 B +n/a +\\d");
    }

    @Test
    void aVerdictIsTheReasonEvenIfTheBudgetIsSpentToo() {
        assertThat(machine.compare(Workload.of(100), Workload.of(150), "--max-time=1s")
                        .results())
                .extracting(CaseData::stopReason)
                .containsOnly(StopReason.DECIDED);
    }
}
