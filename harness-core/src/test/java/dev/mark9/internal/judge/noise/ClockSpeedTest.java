package dev.mark9.internal.judge.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.output.report.ReportsTest;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Figures on a host whose clock slows with its load. */
class ClockSpeedTest {
    private static final String NOTE = "The times are for its top speed";

    private final SimulatedMachine machine = new SimulatedMachine();

    private static void holds(CaseData result, double nanos, double error) {
        assertThat(nanos).isBetween(result.time().low(), result.time().high());
        assertThat(result.time().relativeError()).isLessThan(error);
    }

    @Test
    void codeThatComputesIsGivenAtTheFastestClock() {
        machine.pace = s -> 1.05 + 0.05 * Math.sin(3 * s);
        RunData run = machine.runAll(List.of(Workload.of(100)), "--forks=6");

        holds(run.results().get(0), 100, 0.015);
        assertThat(run.results().get(0).raw()).isGreaterThan(103);
        assertThat(run.results().get(0).figures().cyclesPerOp()).isCloseTo(318, within(2.0));
        assertThat(ReportsTest.verbose(run)).contains(NOTE);
    }

    @Test
    void theFewAndNoisyReadingsBetweenSlowCallsDoNotFlattenTheSlope() {
        machine.pace = s -> 1.02 + 0.02 * Math.sin(20 * s);
        machine.paceJitter = 0.03;
        CaseData result = machine.run(Workload.of(2e6), "--forks=20", "--max-time=20s");
        SlopeEvidence seen = SlopeEvidence.of(result.used());

        assertThat(seen.sum() / seen.weight()).isCloseTo(1, within(0.15));
    }

    @Test
    void codeThatWaitsKeepsItsTime() {
        machine.pace = s -> 1.05 + 0.05 * Math.sin(3 * s);
        Workload waiting = Workload.of(100);
        waiting.waits = true;
        RunData run = machine.runAll(List.of(waiting), "--forks=6");

        holds(run.results().get(0), 100, 0.015);
        assertThat(ReportsTest.verbose(run)).doesNotContain(NOTE);
    }

    @Test
    void aFasterClockThatComesLateReachesTheEarlierForks() {
        machine.pace = s -> s < 6 ? 1.1 + 0.03 * Math.sin(5 * s) : 1;
        Workload slowToSettle = Workload.of(100).compiling(s -> s < 3);
        RunData run = machine.runAll(List.of(Workload.of(100), slowToSettle), "--forks=3");

        holds(run.results().get(0), 100, 0.015);
        holds(run.results().get(1), 100, 0.08);
    }

    @Test
    void aSlopeThatNoForkShowsWidensTheIntervalInstead() {
        machine.pace = s ->
                machine.launches.stream().filter(name -> name.startsWith("w")).count() <= 10 ? 1 : 1.3;
        CaseData result = machine.run(Workload.of(100), "--forks=30");

        assertThat(result.time().value()).isCloseTo(120, within(0.5));
        assertThat(result.warnings())
                .filteredOn(note -> note.id().equals("imprecise"))
                .singleElement()
                .satisfies(note -> assertThat(note.remedy()).contains("More forks cannot"));
    }

    @Test
    void oneBurstOfSpeedHardlyMovesTheTable() {
        machine.pace = s -> s > 2 && s < 2.2 ? 0.85 : 1.02 + 0.02 * Math.sin(20 * s);

        assertThat(machine.runAll(Collections.nCopies(4, Workload.of(100)), "--forks=6")
                        .results())
                .allSatisfy(result -> holds(result, 100, 0.05));
    }

    @Test
    void aTopSpeedThatNoForkReachesWidensTheInterval() {
        machine.pace = s -> 1.04 + 0.01 * s + 0.02 * Math.sin(20 * s);

        assertThat(machine.runAll(Collections.nCopies(4, Workload.of(100)), "--forks=3")
                        .results())
                .allSatisfy(result -> holds(result, 100, 0.15));
    }

    @Test
    void codeThatANeighbourSlowsFollowsAClockThatMovesOnlyBetweenForks() {
        machine.pace = s ->
                machine.launches.stream().filter(name -> name.startsWith("w")).count() <= 6 ? 1 : 1.1;
        machine.busy = s -> s % 0.1 > 0.05;
        Workload waiting = Workload.of(100);
        waiting.waits = true;
        List<CaseData> results =
                machine.runAll(List.of(Workload.of(100), waiting), "--forks=6").results();

        holds(results.get(0), 100, 0.04);
        assertThat(results.get(0).time().value()).isCloseTo(100, within(1.0));
        assertThat(results.get(1).time().value()).isCloseTo(100, within(0.5));
    }

    @Test
    void aFixedClockChangesNothing() {
        RunData run = machine.runAll(List.of(Workload.of(100)), "--forks=30");

        assertThat(run.results().get(0).time().relativeError()).isLessThan(0.001);
        assertThat(run.results().get(0).used())
                .allSatisfy(fork -> assertThat(run.results().get(0).choice().time(fork))
                        .isCloseTo(fork.times().timeNs(), within(1e-6)));
        assertThat(ReportsTest.verbose(run)).doesNotContain(NOTE);
    }
}
