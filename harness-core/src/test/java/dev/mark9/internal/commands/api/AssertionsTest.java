package dev.mark9.internal.commands.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.result.Comparison;
import dev.mark9.result.Growth;
import dev.mark9.result.Report;
import dev.mark9.result.Result;
import dev.mark9.result.Scaling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The assertions, on simulated runs. */
class AssertionsTest {
    private final List<String> undecided = new ArrayList<>();

    private Report view(RunData run) {
        return new ReportView(run, Settings.DEFAULTS, undecided::add);
    }

    private String outcome(Runnable assertion) {
        undecided.clear();
        try {
            assertion.run();
            return undecided.isEmpty() ? "passes" : "inconclusive";
        } catch (AssertionError e) {
            return "fails";
        }
    }

    @ParameterizedTest
    @CsvSource({
        "40, --forks=5, passes, passes", "70, --forks=5, fails, passes", "100, --forks=5, fails, passes",
                "110, --forks=5, fails, fails",
        "110, --forks=0, fails, passes", "130, --forks=0, fails, fails", "55, --forks=0, inconclusive, passes",
                "900, --forks=2, inconclusive, inconclusive"
    })
    void onlyAFirmVerdictFails(double nanos, String forks, String twiceAsFast, String notSlower) {
        Comparison comparison = view(new SimulatedMachine()
                        .compare(Workload.of(100), Workload.of(nanos), forks, "--preset=quick"))
                .comparisons()
                .get(0);
        assertThat(outcome(() -> comparison.assertFasterBy(2))).isEqualTo(twiceAsFast);
        assertThat(outcome(comparison::assertNotSlower)).isEqualTo(notSlower);
    }

    @Test
    void theMessageHasBothFiguresAndTheInterval() {
        Comparison comparison = view(new SimulatedMachine()
                        .compare(Workload.of(100.2), Workload.of(150.3), "--preset=quick"))
                .comparisons()
                .get(0);
        assertThatThrownBy(comparison::assertNotSlower)
                .hasMessageContainingAll("[new]: 150", "[old]: 100", "slower: +50% (+", "% to +");
    }

    @ParameterizedTest
    @CsvSource({"80, passes", "100, passes", "120, fails"})
    void aStoredBaselineIsJudgedAlike(double nanos, String expected) {
        Report stored = view(new SimulatedMachine().runAll(List.of(Workload.of(100))));
        Result now =
                view(new SimulatedMachine().runAll(List.of(Workload.of(nanos)))).result("m0");
        assertThat(outcome(() -> now.assertNotSlowerThan(stored))).isEqualTo(expected);
    }

    @Test
    void warningsAboutTheCodeFailAndThoseAboutTheMeasurementDoNot() {
        List<Workload> workloads =
                List.of(Workload.of(100), Workload.of(0.3), new Workload((fork, seconds) -> 100 + 30 * (fork % 2)));
        assertThat(view(new SimulatedMachine().runAll(workloads)).results().stream()
                        .map(result -> outcome(result::assertNoWarnings)))
                .containsExactly("passes", "fails", "inconclusive");
    }

    @ParameterizedTest
    @CsvSource({
        "1, N_LOG_N, passes",
        "2, N_LOG_N, fails",
        "2, QUADRATIC, passes",
        "1.15, LINEAR, inconclusive",
        "1, LOGARITHMIC, fails"
    })
    void growthFailsOnlyWellBeyondItsBound(double exponent, Growth bound, String expected) {
        Scaling scaling = scaling(n -> Math.pow(n, exponent) / 10);
        assertThat(scaling.exponent().value()).isCloseTo(exponent, within(0.01));
        assertThat(outcome(() -> scaling.assertGrowsNoFasterThan(bound))).isEqualTo(expected);
    }

    @Test
    void aFixedCostDoesNotHideQuadraticGrowth() {
        assertThat(outcome(() -> scaling(n -> 1000 + 1e-4 * n * n).assertGrowsNoFasterThan(Growth.LINEAR)))
                .isNotEqualTo("passes");
        assertThat(outcome(() -> scaling(n -> 1000 + 1e-3 * n * n).assertGrowsNoFasterThan(Growth.LINEAR)))
                .isEqualTo("fails");
    }

    private Scaling scaling(IntToDoubleFunction cost) {
        SimulatedMachine machine = new SimulatedMachine();
        List<ComparisonGroup> groups = IntStream.of(100, 300, 1000, 3000, 10_000)
                .mapToObj(n -> new ComparisonGroup(List.of(
                        machine.caseOf(Workload.of(cost.applyAsDouble(n)), "pkg.Bench.sort", Map.of("size", "" + n)))))
                .toList();
        return view(machine.run(Plan.of(groups), Command.RUN, pass -> {}, "--preset=quick", "--forks=3"))
                .scaling("sort");
    }
}
