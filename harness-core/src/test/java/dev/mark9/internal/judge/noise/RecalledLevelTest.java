package dev.mark9.internal.judge.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.output.store.DriftFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that begin beside a neighbour so steady that the probe alone would take it for a quiet core. */
class RecalledLevelTest {
    @TempDir
    private Path folder;

    private CaseData runBusyFor(double seconds) {
        SimulatedMachine machine = new SimulatedMachine();
        machine.busy = s -> s < seconds;
        machine.steadyNeighbour = true;
        DriftFile file = new DriftFile(folder.resolve("drift.json"));
        machine.drift = file.read();
        RunData run = machine.runAll(List.of(Workload.of(100)));
        file.write(machine.drift.after(run, "build"));
        return run.results().get(0);
    }

    private static boolean isNoisy(CaseData result) {
        return result.warnings().stream().map(WarningData::id).anyMatch("noisy-machine"::equals);
    }

    @Test
    void aRunWaitsForTheLevelThatAnEarlierOneFound() {
        runBusyFor(0);
        CaseData result = runBusyFor(10);

        assertThat(result.time().value()).isCloseTo(100, withinPercentage(1));
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void aLowerLevelReplacesTheRecordedOne() {
        assertThat(runBusyFor(1000).time().value()).isCloseTo(160, withinPercentage(1));
        assertThat(runBusyFor(0).time().value()).isCloseTo(100, withinPercentage(1));
        assertThat(runBusyFor(10).time().value()).isCloseTo(100, withinPercentage(1));
    }

    @Test
    void aLevelThatNeverComesIsWarnedOfAndThenForgotten() {
        runBusyFor(0);

        assertThat(IntStream.range(0, 4).mapToObj(run -> isNoisy(runBusyFor(1000))))
                .containsExactly(true, true, true, false);
    }
}
