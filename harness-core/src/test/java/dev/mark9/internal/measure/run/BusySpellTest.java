package dev.mark9.internal.measure.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WarningData;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A table of four cases on a host that is busy for many seconds on end. */
class BusySpellTest {
    private static final int CASES = 4;
    private final SimulatedMachine machine = new SimulatedMachine();

    private List<CaseData> run(String... options) {
        RunData run = machine.runAll(Collections.nCopies(CASES, Workload.of(100).compiling(s -> s < 0.7)), options);
        assertThat(run.complete()).isTrue();
        assertThat(List.of(machine.mostAlive, machine.alive)).containsExactly(1, 0);
        return run.results();
    }

    private double secondsPerCase() {
        return machine.nanoTime() / 1e9 / CASES;
    }

    @Test
    void everyIntervalHoldsTheQuietFigureOrTheMachineIsBlamed() {
        machine.busy = s -> s > 1 && s % 20 < 17;
        assertThat(run())
                .allSatisfy(result -> assertThat(result)
                        .satisfiesAnyOf(
                                quiet -> assertThat(100.0)
                                        .isBetween(
                                                quiet.time().low(), quiet.time().high()),
                                busy -> assertThat(busy.warnings())
                                        .extracting(WarningData::id)
                                        .contains("noisy-machine")));
        assertThat(secondsPerCase()).isLessThan(22);
    }

    @Test
    void aHostThatStaysBusyIsBlamedAfterFourBudgets() {
        machine.busy = s -> s > 1;
        assertThat(run()).allSatisfy(result -> {
            assertThat(result.forks().size()).isGreaterThanOrEqualTo(3);
            assertThat(result.warnings()).extracting(WarningData::id).containsExactly("noisy-machine");
        });
        assertThat(secondsPerCase()).isBetween(18.0, 22.0);
    }

    @Test
    void aThirdQuietForkIsAwaitedForTwoBudgets() {
        machine.busy = s -> s > 12;
        assertThat(run()).allSatisfy(result -> {
            assertThat(result.time().value()).isCloseTo(100, withinPercentage(1));
            assertThat(result.usedForks()).hasSize(2);
        });
        assertThat(secondsPerCase()).isBetween(8.0, 12.0);
    }
}
