package dev.mark9.internal.measure.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table of four cases on a host that is busy for many seconds on end. */
class ParkedForksTest {
    private final SimulatedMachine machine = new SimulatedMachine();
    private final List<Workload> workloads = Stream.generate(
                    () -> Workload.of(100).compiling(s -> s < 0.7))
            .limit(4)
            .toList();

    ParkedForksTest() {
        machine.busy = s -> s > 1 && s % 20 < 17;
    }

    private RunData run(Consumer<Pass> journal, String... options) {
        return machine.run(
                Plan.of(workloads.stream()
                        .map(workload -> new ComparisonGroup(List.of(machine.caseOf(workload, Traits.PLAIN))))
                        .toList()),
                Command.RUN,
                journal,
                options);
    }

    private RunData run(String... options) {
        RunData run = run(pass -> {}, options);
        assertThat(run.complete()).isTrue();
        assertThat(machine.alive).isZero();
        return run;
    }

    private double secondsPerCase() {
        return machine.nanoTime() / 1e9 / workloads.size();
    }

    private static void isQuiet(CaseData result) {
        assertThat(result.time().value()).isCloseTo(100, withinPercentage(1));
        assertThat(result.usedForks().size()).isGreaterThanOrEqualTo(3);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void forksWarmUpInTheBusySpellAndAreMeasuredInTheQuietOne() {
        assertThat(run().results()).allSatisfy(ParkedForksTest::isQuiet);
        assertThat(secondsPerCase()).isLessThan(5.5);
    }

    @Test
    void cachesThatWentColdAreRefilledFirst() {
        machine.evictedNanos = 15_000_000;

        assertThat(run().results()).allSatisfy(ParkedForksTest::isQuiet);
    }

    @Test
    void realModesAndRareSlowCallsStayInTheFigure() {
        workloads.get(0).bimodal(48_000);
        workloads.get(1).rare(50_000, 1_000_000);
        List<CaseData> results = run().results();

        assertThat(results.get(0).time().value()).isCloseTo(133.3, withinPercentage(3));
        assertThat(results.get(0).warnings()).extracting(WarningData::id).contains("multimodal");
        assertThat(results.get(1).time().value()).isCloseTo(120, withinPercentage(5));
    }

    @Test
    void aQuietHostParksNone() {
        machine.busy = s -> false;
        run();

        assertThat(machine.mostAlive).isOne();
    }

    @Test
    void aHostThatStaysBusyIsBlamedAfterFourBudgets() {
        machine.busy = s -> s > 1;

        assertThat(run().results()).allSatisfy(result -> {
            assertThat(result.forks().size()).isGreaterThanOrEqualTo(3);
            assertThat(result.warnings()).extracting(WarningData::id).containsExactly("noisy-machine");
        });
        assertThat(secondsPerCase()).isBetween(19.0, 21.0);
    }

    @Test
    void aThirdQuietForkIsAwaitedForTwoBudgets() {
        machine.busy = s -> s > 12;

        assertThat(run().results()).allSatisfy(result -> {
            assertThat(result.time().value()).isCloseTo(100, withinPercentage(1));
            assertThat(result.usedForks()).hasSize(2);
        });
        assertThat(secondsPerCase()).isBetween(9.5, 10.5);
    }

    @Test
    void theTimeLeftAllowsForNoLongerAWaitThanThat() {
        machine.busy = s -> s > 12;
        List<Pass> journal = new ArrayList<>();
        run(journal::add);
        RunState again = new RunState(machine.runPlan);
        journal.subList(0, 8).forEach(again::add);
        Pass busy = journal.get(8);
        for (int group = 0; group < workloads.size(); group++) {
            double spent = again.results(group).get(0).elapsedSeconds();
            again.add(new Pass(group, busy.forks(), Map.of(), 1));
            again.add(new Pass(group, busy.forks(), Map.of(), 1));
            again.add(new Pass(group, busy.forks(), Map.of(), 6.5 - spent));
        }

        assertThat(again.pending()).hasSize(4);
        assertThat(again.secondsLeft()).isCloseTo(4 * 1.5, withinPercentage(1));
    }

    @Test
    void aTimeLimitEndsThemWithWhatTheyHave() {
        assertThat(run("--time-limit=14s").results()).hasSize(4).allMatch(CaseData::ok);
        assertThat(machine.nanoTime() / 1e9).isLessThan(14.2);
    }

    @Test
    void theyHoldAQuarterOfTheMemoryAtMost() {
        machine.forkMemory = 0.1;
        run();

        assertThat(machine.mostAlive).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--one-at-a-time", "--forks=3"})
    void someOptionsKeepEveryForkAlone(String option) {
        run(option);

        assertThat(machine.mostAlive).isOne();
    }

    @Test
    void aForkThatSharesSomethingOrHasThreadsAtWorkIsNotParked() {
        workloads.subList(0, 2).forEach(workload -> workload.shares = "uses port 8080");
        workloads.subList(2, 4).forEach(workload -> workload.behindOwnThreads = 0.06);
        run();

        assertThat(machine.mostAlive).isOne();
    }

    @Test
    void aCaseThatFailsBesideParkedForksIsMeasuredWithout() {
        workloads.forEach(workload -> workload.failsInCompany = true);

        assertThat(run().results()).allMatch(CaseData::ok);
        assertThat(machine.mostAlive).isEqualTo(2);
    }

    @Test
    void aForkThatFailsForHavingBeenParkedIsReplacedAndStaysOnRecord() {
        workloads.get(0).failsAfterIdleNanos = 1_000_000_000;
        List<Pass> journal = new ArrayList<>();
        RunData run = run(journal::add);
        RunState again = new RunState(machine.runPlan);
        journal.forEach(again::add);

        assertThat(List.of(run, again.result())).allSatisfy(each -> {
            assertThat(each.results()).allMatch(CaseData::ok);
            assertThat(each.results().get(0).warnings())
                    .filteredOn(warning -> warning.id().equals("retried"))
                    .singleElement()
                    .satisfies(warning -> assertThat(warning.message()).contains("the session has expired"));
            assertThat(each.results().get(1).warnings())
                    .extracting(WarningData::id)
                    .doesNotContain("retried");
        });
    }

    @Test
    void aCaseThatAlwaysFailsIsReportedAndTheOthersAreParkedAgain() {
        workloads.get(3).failsAfterIdleNanos = -1;

        assertThat(run().results()).extracting(CaseData::ok).containsExactly(true, true, true, false);
        assertThat(machine.mostAlive).isGreaterThan(workloads.size());
    }

    @Test
    void theJournalGivesTheSameFigures() {
        List<Pass> journal = new ArrayList<>();
        RunData run = run(journal::add);
        RunState again = new RunState(machine.runPlan);
        journal.forEach(again::add);

        assertThat(again.pending()).isEmpty();
        assertThat(again.result().results().stream().map(CaseData::time).toList())
                .isEqualTo(run.results().stream().map(CaseData::time).toList());
    }

    @Test
    void noneOutlivesARunThatBreaksOff() {
        assertThatThrownBy(() -> run(pass -> {
                    if (machine.alive > 0) {
                        throw new IllegalStateException("the disk is full");
                    }
                }))
                .hasMessage("the disk is full");
        assertThat(machine.alive).isZero();
    }
}
