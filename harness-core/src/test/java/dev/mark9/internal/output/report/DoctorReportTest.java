package dev.mark9.internal.output.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.RunData;
import java.util.List;
import org.junit.jupiter.api.Test;

class DoctorReportTest {
    private final SimulatedMachine machine = new SimulatedMachine();

    private String report() {
        RunData run = machine.runAll(List.of(Workload.of(100)), "--forks=1");
        return DoctorReport.of(run.environment(), run.results().get(0).forks().get(0));
    }

    @Test
    void aQuietCoreNeedsNoAdviceOnNoise() {
        assertThat(report())
                .contains("Noise     quiet", "A plain mean")
                .doesNotContain("no quiet level", "Something else");
    }

    @Test
    void aCoreThatIsNeverQuietHasNoCleanFigureToSetAMeanAgainst() {
        machine.busy = s -> true;
        assertThat(report())
                .contains("Noise     heavy", "no quiet level", "Something else")
                .doesNotContain("A plain mean");
    }
}
