package dev.mark9.internal.measure.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables on a quiet host, where no fork is parked. */
class SpareForksTest {
    private final SimulatedMachine machine = new SimulatedMachine();

    SpareForksTest() {
        machine.launchesEarly = true;
    }

    private static List<Workload> workloads(int count) {
        return Stream.generate(() -> Workload.of(100).compiling(s -> s < 0.7))
                .limit(count)
                .toList();
    }

    private List<CaseData> run(List<Workload> workloads, String... options) {
        List<CaseData> results = machine.runAll(workloads, options).results();
        assertThat(machine.alive).isZero();
        return results;
    }

    @Test
    void eachCaseHasTwoAndEveryOneIsUsed() {
        assertThat(run(workloads(3)))
                .allSatisfy(result -> assertThat(result.time().value()).isCloseTo(100, withinPercentage(1)));
        assertThat(machine.mostAlive).isEqualTo(1 + 3 * 2);
        assertThat(machine.unused).isZero();
    }

    @ParameterizedTest
    @CsvSource({"0.001, 16", "0.03, 3", "1, 0"})
    void theirNumberAndTheirMemoryAreBounded(double forkMemory, int spares) {
        machine.forkMemory = forkMemory;
        run(workloads(10));

        assertThat(machine.mostAlive).isEqualTo(1 + spares);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--one-at-a-time", "--forks=3", "--method=mark8"})
    void someOptionsKeepEveryForkAlone(String option) {
        run(workloads(1), option);

        assertThat(machine.mostAlive).isOne();
    }

    @Test
    void aComparisonHasNone() {
        machine.compare(Workload.of(100), Workload.of(100));

        assertThat(machine.mostAlive).isEqualTo(2);
    }

    @Test
    void thoseOfAFailedCaseEndWithTheRun() {
        List<Workload> workloads = workloads(2);
        workloads.get(0).failsAfterIdleNanos = -1;

        assertThat(run(workloads)).extracting(CaseData::ok).containsExactly(false, true);
        assertThat(machine.unused).isEqualTo(2);
    }
}
