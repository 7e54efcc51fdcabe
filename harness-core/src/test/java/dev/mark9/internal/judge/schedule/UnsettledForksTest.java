package dev.mark9.internal.judge.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.define.plan.Plan;
import java.util.List;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

/** Cases of which some launches are still compiling, and forty times as slow, when Mark9 stops waiting for them. */
class UnsettledForksTest {
    private final SimulatedMachine machine = new SimulatedMachine();

    private Workload unsettledIn(IntPredicate forks, double nanos) {
        int[] current = new int[1];
        return new Workload((fork, seconds) -> {
                    current[0] = fork;
                    return forks.test(fork) ? 40 * nanos : nanos;
                })
                .compiling(seconds -> seconds < 0.05 || forks.test(current[0]));
    }

    private RunData beside(Workload baseline, Workload rival, String... options) {
        return machine.run(
                Plan.of(List.of(machine.sides("pkg.Bench.m", baseline, rival))), Command.RUN, pass -> {}, options);
    }

    private static void agreesWithItsRatio(RunData run, double ratio) {
        assertThat(run.comparisons().get(0).ratio().value()).isCloseTo(ratio, withinPercentage(1));
        assertThat(run.results().get(1).withGc() / run.results().get(0).withGc())
                .isCloseTo(run.comparisons().get(0).ratio().value(), withinPercentage(1e-6));
    }

    @Test
    void anUnsettledForkIsLeftOutAndMadeUpFor() {
        CaseData result = machine.run(unsettledIn(fork -> fork == 1, 100), "--preset=quick");

        assertThat(result.time().value()).isCloseTo(100, withinPercentage(1));
        assertThat(result.usedForks()).containsExactly(0, 2, 3);
    }

    @Test
    void aCaseThatSeldomSettlesHasTheFigureOfItsUnsettledForksAndAWarning() {
        CaseData result = machine.run(unsettledIn(fork -> fork != 1, 100), "--preset=quick");

        assertThat(result.time().value()).isCloseTo(4000, withinPercentage(1));
        assertThat(result.warnings()).extracting(WarningData::id).contains("no-steady-state");
    }

    @Test
    void aPairWithAnUnsettledForkIsLeftOutOfBothTimesAndOfTheRatio() {
        RunData run = beside(Workload.of(100), unsettledIn(fork -> fork == 2, 119), "--preset=quick");

        agreesWithItsRatio(run, 1.19);
        assertThat(run.results().get(0).withGc()).isCloseTo(100, withinPercentage(1));
    }

    @Test
    void aRivalsTimeAgreesWithItsRatioHoweverItsLaunchesDiffer() {
        agreesWithItsRatio(
                beside(Workload.of(100), new Workload((fork, seconds) -> fork % 2 == 0 ? 50 : 200), "--forks=4"), 1);
    }
}
