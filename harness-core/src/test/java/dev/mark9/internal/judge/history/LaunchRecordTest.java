package dev.mark9.internal.judge.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.internal.Neighbour;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

/** Runs of one case, which warms up for so long that it gets only three forks. */
class LaunchRecordTest {
    private LaunchRecord launches = LaunchRecord.NONE;

    private CaseData run(IntToDoubleFunction level, Consumer<SimulatedMachine> host, String... options) {
        SimulatedMachine machine = new SimulatedMachine();
        machine.drift = new Drift(Map.of(), 0, ProbeRecord.NONE, launches);
        host.accept(machine);
        RunData run = machine.runAll(
                List.of(new Workload((fork, seconds) -> level.applyAsDouble(fork)).compiling(s -> s < 1.2)), options);
        launches = machine.drift.after(run, "build").launches();
        return run.results().get(0);
    }

    private CaseData run(IntToDoubleFunction level, String... options) {
        return run(level, machine -> {}, options);
    }

    private double halfWidthAtOneLevel() {
        return run(fork -> 100).time().relativeError();
    }

    @Test
    void forksThatAllMissALevelStillAllowForIt() {
        Random random = new Random(3);
        int heldAlone = 0;
        int held = 0;
        for (int i = 0; i < 100; i++) {
            double[] levels =
                    random.ints(20, 0, 2).mapToDouble(bit -> 95 + 10 * bit).toArray();
            held += holdsTheTruth(run(fork -> levels[fork]));
            heldAlone += holdsTheTruth(new LaunchRecordTest().run(fork -> levels[fork]));
        }

        assertThat(heldAlone).isLessThan(85);
        assertThat(held).isGreaterThanOrEqualTo(92);
    }

    private static int holdsTheTruth(CaseData result) {
        return result.time().low() <= 100 && 100 <= result.time().high() ? 1 : 0;
    }

    @Test
    void oneWildForkGivesNoLaterWarningAndIsForgotten() {
        double usual = halfWidthAtOneLevel();
        launches = LaunchRecord.NONE;
        run(fork -> fork == 1 ? 300 : 100);

        CaseData next = run(fork -> 100);
        assertThat(next.time().relativeError()).isGreaterThan(usual);
        assertThat(next.warnings()).isEmpty();
        run(fork -> 100);
        run(fork -> 100);
        assertThat(halfWidthAtOneLevel()).isCloseTo(usual, within(1e-6));
    }

    @Test
    void aBusySpellLeavesNothing() {
        run(fork -> 95 + 10 * (fork % 2), machine -> machine.neighbour = new Neighbour(5_000_000, 0.8));

        assertThat(launches).isEqualTo(LaunchRecord.NONE);
    }

    @Test
    void aFixedNumberOfForksBorrowsNothing() {
        run(fork -> 95 + 10 * (fork % 2));

        assertThat(run(fork -> 100, "--forks=3").time().relativeError()).isLessThan(0.005);
    }
}
