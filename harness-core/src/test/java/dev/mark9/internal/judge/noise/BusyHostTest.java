package dev.mark9.internal.judge.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.internal.Neighbour;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.report.Screen;
import dev.mark9.result.Verdict;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine beside a neighbour whose bursts are known, so that the right figure is too. */
class BusyHostTest {
    private static SimulatedMachine beside(long burstMicros, double busyShare) {
        SimulatedMachine machine = new SimulatedMachine();
        machine.neighbour = new Neighbour(1000 * burstMicros, busyShare);
        return machine;
    }

    private static List<String> warnings(CaseData result) {
        return result.warnings().stream().map(WarningData::id).toList();
    }

    @ParameterizedTest
    @CsvSource({"200, 0.3", "200, 0.6", "500, 0.8", "2000, 0.5", "2000, 0.85", "20000, 0.5", "20000, 0.85"})
    void theFigureIsThatOfAQuietCore(long burstMicros, double busyShare) {
        CaseData result = beside(burstMicros, busyShare).run(Workload.of(100));

        assertThat(result.time().value()).isCloseTo(100, withinPercentage(3));
        assertThat(result.time().relativeError()).isLessThan(0.05);
        assertThat(warnings(result)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"20, 0.3", "20, 0.6", "50, 0.7"})
    void burstsThatNoSampleCanDodgeAreBlamedOnTheMachine(long burstMicros, double busyShare) {
        CaseData result = beside(burstMicros, busyShare).run(Workload.of(100));

        assertThat(warnings(result)).containsExactly("noisy-machine");
        assertThat(new CaseNoise(result).busyShare()).isCloseTo(busyShare, withinPercentage(10));
    }

    @ParameterizedTest
    @ValueSource(longs = {20, 200, 2000, 20000})
    void callsThatAreTooLongToDodgeBurstsAreNotCalledMultimodal(long burstMicros) {
        assertThat(warnings(beside(burstMicros, 0.6).run(Workload.of(1_000_000))))
                .doesNotContain("multimodal", "forks-disagree", "level-shift");
    }

    @ParameterizedTest
    @ValueSource(longs = {500, 20000})
    void realModesAndRareSlowCallsStayInTheFigure(long burstMicros) {
        CaseData bimodal = beside(burstMicros, 0.5).run(Workload.of(100).bimodal(48_000));
        CaseData rare = beside(burstMicros, 0.5).run(Workload.of(100).rare(50_000, 1_000_000));

        assertThat(bimodal.time().value()).isCloseTo(133.3, withinPercentage(5));
        assertThat(warnings(bimodal)).contains("multimodal");
        assertThat(rare.time().value()).isCloseTo(120, withinPercentage(6));
    }

    @Test
    void theIntervalAllowsForWhatABusyHostAddsToAQuietCore() {
        CaseData result = beside(20_000, 0.8).run(Workload.of(100), "--forks=6");
        double busy = new CaseNoise(result).busyShare();

        assertThat(busy).isGreaterThan(0.5);
        assertThat(result.time().relativeError()).isCloseTo(0.03 * busy, withinPercentage(5));
        assertThat(new SimulatedMachine()
                        .run(Workload.of(100), "--forks=6")
                        .time()
                        .relativeError())
                .isLessThan(0.005);
    }

    @Test
    void theMachineIsBlamedOnceForTheTable() throws IOException {
        RunData run = beside(20, 0.5).runAll(List.of(Workload.of(100), Workload.of(200), Workload.of(300)));
        StringWriter report = new StringWriter();
        Reports.write(run, Format.TEXT, false, Screen.PLAIN, report);

        assertThat(report.toString())
                .containsOnlyOnce("noisy-machine")
                .contains("in m0, m1, m2")
                .doesNotContain("[1]");
    }

    @Test
    void aMatchedGateFindsASlowdownBesideFastBursts() {
        RunData run = beside(200, 0.6).compare(Workload.of(100), Workload.of(105));

        assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.SLOWER);
    }

    @Test
    void aNeighbourOfOneSideAloneDoesNotHideASlowdown() {
        SimulatedMachine machine = new SimulatedMachine();
        machine.unlucky = Workload.of(100);

        assertThat(machine.compare(machine.unlucky, Workload.of(135))
                        .comparisons()
                        .get(0)
                        .mayBeSlower())
                .isTrue();
    }
}
