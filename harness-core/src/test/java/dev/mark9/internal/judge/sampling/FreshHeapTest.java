package dev.mark9.internal.judge.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import org.junit.jupiter.api.Test;

/** A benchmark that allocates too slowly to get past its heap's new pages, on which it takes five times as long. */
class FreshHeapTest {
    private static Workload fresh() {
        Workload workload = Workload.of(100).allocating(32);
        workload.freshHeap = true;
        return workload;
    }

    @Test
    void itIsMeasuredBeyondThem() {
        SimulatedMachine machine = new SimulatedMachine();

        assertThat(machine.run(fresh()).time().value()).isCloseTo(100, withinPercentage(1));
        assertThat(machine.compare(fresh(), fresh()).results())
                .allSatisfy(side -> assertThat(side.withGc()).isCloseTo(100, withinPercentage(1)));
    }
}
