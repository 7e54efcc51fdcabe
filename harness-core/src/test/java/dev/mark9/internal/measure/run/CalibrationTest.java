package dev.mark9.internal.measure.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrationTest {
    /** The top compiler's code takes over within a sample near the end of the first turn, and later gives way for a while. */
    @ParameterizedTest
    @CsvSource({"0, false", "32, true"})
    void theSinkIsJudgedBySamplesThatRanOnlyTheTopCompilersCode(long compiledBytes, boolean works) {
        assertThat(IntStream.range(95, 101)).allSatisfy(sample -> {
            SimulatedMachine machine = new SimulatedMachine();
            Workload escape = Workload.of(3).allocating(compiledBytes);
            escape.earlyBytes =
                    call -> call < 100L * sample + 20 || (call >= 15_000 && call < 50_000) ? 112 - compiledBytes : 0;
            machine.calibrateSinkWith(escape);

            machine.run(Workload.of(100));

            assertThat(machine.runPlan.environments().get(0).compilerBlackholes())
                    .isEqualTo(works);
        });
    }
}
