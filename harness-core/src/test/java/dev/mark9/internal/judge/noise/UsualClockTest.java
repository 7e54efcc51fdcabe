package dev.mark9.internal.judge.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.judge.history.Drift;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** Runs that follow each other on a host whose top speed wanders. */
class UsualClockTest {
    private final Workload workload = Workload.of(100);
    private Drift drift = Drift.NONE;
    private double swing = 0.02;

    private List<CaseData> runsAt(double... topPaces) {
        return DoubleStream.of(topPaces)
                .mapToObj(top -> {
                    SimulatedMachine machine = new SimulatedMachine();
                    machine.pace = s -> top * (1 + swing + swing * Math.sin(20 * s));
                    machine.drift = drift;
                    RunData run = machine.runAll(List.of(workload));
                    drift = drift.after(run, "build");
                    return run.results().get(0);
                })
                .toList();
    }

    private static void reads(CaseData result, double nanos) {
        assertThat(result.time().value()).isCloseTo(nanos, within(nanos / 200));
        assertThat(result.time().relativeError()).isLessThan(0.02);
    }

    @Test
    void codeThatComputesReadsTheSameInEveryRun() {
        assertThat(runsAt(1, 1.08, 0.95, 1.05, 0.84, 0.9, 0.86, 0.87, 0.88, 0.95))
                .allSatisfy(result -> reads(result, 100));
    }

    @Test
    void aRunWhoseClockNeverMovesUsesTheSlopeThatEarlierOnesSaw() {
        runsAt(1);
        swing = 0;

        assertThat(runsAt(0.9, 1.1)).allSatisfy(result -> reads(result, 100));
    }

    @Test
    void codeThatHasComeToWaitIsSoonNotMovedAnyMore() {
        runsAt(1, 1, 1);
        workload.waits = true;

        reads(runsAt(DoubleStream.generate(() -> 1.08).limit(12).toArray()).get(11), 100);
    }

    @Test
    void codeThatWaitsIsNotMoved() {
        workload.waits = true;

        assertThat(runsAt(1, 1.08, 0.93, 1.05)).allSatisfy(result -> reads(result, 100));
    }

    @Test
    void aRunAtAFarOtherSpeedKeepsItAndDisturbsNoLaterOne() {
        List<CaseData> runs = runsAt(1, 1.03, 0.98, 2, 1.04);

        assertThat(runs.get(3).time().value()).isCloseTo(200, within(1.0));
        reads(runs.get(4), 100);
    }

    @Test
    void aSpeedThatNoLongerComesIsForgotten() {
        List<CaseData> runs = runsAt(1.15, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1);

        reads(runs.get(8), 115);
        reads(runs.get(9), 100);
        reads(runs.get(10), 100);
    }
}
