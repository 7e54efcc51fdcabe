package dev.mark9.internal.judge.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.Mode;
import dev.mark9.internal.Copies;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Timeline;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.ModeSettings;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.judge.verdict.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every warning, where it fires and where it stays quiet. */
class DiagnosisTest {
    private final SimulatedMachine machine = new SimulatedMachine();

    private List<String> ids(Workload workload, String... options) {
        return machine.run(workload, options).warnings().stream()
                .map(WarningData::id)
                .toList();
    }

    private static Workload launches(double... means) {
        return new Workload((fork, s) -> means[fork % means.length]);
    }

    @Test
    void eliminated() {
        assertThat(ids(Workload.of(0.3))).containsExactly("eliminated");
        assertThat(ids(Workload.of(1))).isEmpty();
    }

    @Test
    void anEmptyLoopCalibratedOnABusyCoreDoesNotCondemnFastCode() {
        machine.busy = s -> s < 0.7;
        assertThat(ids(Workload.of(0.9))).isEmpty();
    }

    @Test
    void aSlowCalibrationDoesNotCondemnCodeOfNearlyThreeCycles() {
        double cycle = 3800.0 / Signal.PACE_CYCLES;
        machine.calibrateEmptyLoopAt(5 * cycle);
        assertThat(ids(Workload.of(2.7 * cycle))).isEmpty();
        assertThat(ids(Workload.of(2 * cycle))).containsExactly("eliminated");
    }

    @Test
    void noSteadyState() {
        assertThat(ids(new Workload((fork, s) -> 100 * Math.sqrt(s + 0.01))))
                .contains("no-steady-state")
                .doesNotContain("level-shift");
        assertThat(ids(Workload.of(20).collecting(1_000_000, 1_000_000).retaining()))
                .contains("no-steady-state");
        assertThat(ids(Workload.of(100).compiling(s -> true))).contains("no-steady-state");
        assertThat(ids(new Workload((fork, s) -> 100 + 100 * Math.exp(-5 * s))))
                .doesNotContain("no-steady-state", "level-shift");
    }

    @Test
    void levelShift() {
        CaseData result = machine.run(new Workload((fork, s) -> s < 1 ? 100 : 130));
        assertThat(result.warnings()).singleElement().satisfies(note -> {
            assertThat(note.id()).isEqualTo("level-shift");
            assertThat(note.evidence().get("step")).isCloseTo(1.3, within(0.01));
            assertThat(note.evidence().get("seconds")).isCloseTo(1, within(0.05));
        });
        assertThat(ids(new Workload((fork, s) -> fork == 0 && s > 1 ? 120 : 100)))
                .doesNotContain("level-shift");
    }

    @Test
    void multimodal() {
        assertThat(ids(new Workload((fork, s) -> s % 0.004 < 0.002 ? 100 : 140)))
                .contains("multimodal");
        assertThat(ids(new Workload((fork, s) -> s % 0.004 < 0.002 ? 100 : 104)))
                .doesNotContain("multimodal");
    }

    @Test
    void forksDisagreeOnlyWhenTheGapMatters() {
        Workload jitOn = launches(15.27, 15.17, 15.24, 15.38, 15.29, 15.10, 15.24);
        assertThat(ids(jitOn, "--forks=7")).isEmpty();
        assertThat(ids(jitOn, "--forks=7", "--precision=0.1%")).contains("forks-disagree");
        assertThat(ids(launches(100, 101, 109, 100, 99), "--forks=5")).isEmpty();
        assertThat(ids(launches(100, 101, 140, 100, 99), "--forks=5")).contains("forks-disagree");
        assertThat(ids(launches(100, 115, 100, 115, 100), "--forks=5")).contains("forks-disagree");
        assertThat(machine.run(launches(231.04, 212.00, 212.76, 229.68, 218.80), "--forks=5", "--precision=1.5%")
                        .warnings())
                .anySatisfy(note ->
                        assertThat(note.toString()).contains("forks-disagree", "212 ns (2 of 5)", "230 ns (2 of 5)"));
    }

    @Test
    void theMachinesNoiseIsNotBlamedOnTheBenchmark() {
        for (double period : new double[] {0.01, 0.2, 1.1, 3}) {
            machine.busy = s -> s % period > period / 2;
            assertThat(ids(Workload.of(100))).isSubsetOf("noisy-machine", "imprecise");
        }
        machine.busy = s -> false;
        machine.pace = s -> 1 + 0.08 * ((int) (s / 3) % 2);
        assertThat(ids(Workload.of(100))).isSubsetOf("imprecise");
    }

    @Test
    void gcHeavy() {
        assertThat(ids(Workload.of(100).collecting(100_000, 3_000_000))).contains("gc-heavy");
        assertThat(ids(Workload.of(100).collecting(1_000_000, 1_000_000))).isEmpty();
    }

    @Test
    void noisyMachine() {
        machine.busy = s -> s > 0.8;
        assertThat(ids(Workload.of(100))).containsExactly("noisy-machine");
    }

    @Test
    void timerBound() {
        assertThat(machine.run(Workload.of(100), "--method=minimum").warnings()).isEmpty();
        machine.timerNanos = 200;
        assertThat(ids(Workload.of(1500), "--method=minimum")).contains("timer-bound");
    }

    @Test
    void imprecise() {
        assertThat(ids(launches(100, 104, 96), "--precision=0.5%")).contains("imprecise");
        assertThat(ids(launches(100, 104, 96), "--precision=10%")).isEmpty();
        assertThat(ids(Workload.of(100), "--forks=1")).containsExactly("imprecise");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-agentlib:jdwp=transport=dt_socket|debugger",
                "-javaagent:/lib/org.jacoco.agent.jar|coverage",
                "-Xint|JIT is restricted",
                "-XX:TieredStopAtLevel=1|JIT is restricted"
            })
    void environmentOfTheJvm(String argument, String message) {
        assertThat(machine.run(Workload.of(100), "--preset=quick").warnings()).isEmpty();
        assertThat(EnvironmentChecks.of(environment(List.of(argument), 25, "", false, 0)))
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void environmentOfTheMachine() {
        assertThat(EnvironmentChecks.of(
                        environment(List.of("-Xmx1g", "-XX:TieredStopAtLevel=4"), 25, "performance", false, 4)))
                .isEmpty();
        assertThat(EnvironmentChecks.of(environment(List.of(), 900, "powersave", true, 1.5))
                        .toString())
                .contains("clock is slow", "'powersave' governor", "battery", "1.5 cores");
    }

    private static Environment environment(
            List<String> arguments, double timer, String governor, boolean battery, double cpuLimit) {
        return new Environment(
                new Environment.Jvm("17", 61, "VM", "mixed mode", "", "", arguments, "G1", 1),
                new Environment.Machine("Linux", "CPU", 4, cpuLimit, governor, battery),
                new Environment.Timer("", timer, 1),
                false,
                true,
                0.3,
                2);
    }

    @Test
    void aBenchmarkCanSuppressAWarningAndFailOnMakesOneFatal() {
        Case quiet = machine.caseOf(
                Workload.of(0.3),
                new Traits(false, 1, List.of(), Set.of("eliminated"), ModeSettings.PLAIN, Optional.empty()));
        Settings strict = Settings.parse(List.of("--fail-on=gc-heavy,eliminated"));
        RunData suppressed =
                machine.run(Plan.of(List.of(new ComparisonGroup(List.of(quiet)))), Command.RUN, pass -> {});
        assertThat(Outcome.of(suppressed, strict).status()).isZero();
        RunData raised = machine.runAll(List.of(Workload.of(0.3)));
        assertThat(Outcome.of(raised, strict).status()).isEqualTo(3);
        assertThat(Outcome.of(raised, Settings.DEFAULTS).status()).isZero();
    }

    @Test
    void whereNothingIsDiscardedTheStatisticsHoldTheFigure() {
        machine.contended = true;
        Case plain = machine.caseOf(Workload.of(5e6), Traits.PLAIN);
        Case cold = new Case(
                plain.definition(), plain.params(), plain.side(), new ModeData(Mode.COLD_START, "", 1, 1, false));
        ForkData fork = machine.run(
                        Plan.of(List.of(new ComparisonGroup(List.of(cold)))), Command.RUN, pass -> {}, "--forks=1")
                .results()
                .get(0)
                .forks()
                .get(0);
        assertThat(fork.distribution().summary().max())
                .isEqualTo(fork.times().timeNs())
                .isGreaterThan(7e6);
        assertThat(fork.timeline().discarded()).containsOnly(0);
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({
        "-ea, true",
        "-ea:org.example..., true",
        "-esa, true",
        "-ea -da, false",
        "-Deach=1, false"
    })
    void assertionsAreWarnedOf(String arguments, boolean warned) {
        Environment plain = new SimulatedMachine()
                .runAll(List.of(Workload.of(100)), "--preset=smoke")
                .environment();
        assertThat(EnvironmentChecks.of(Copies.with(plain, Map.of("jvmArgs", List.of(arguments.split(" ", -1)))))
                        .toString()
                        .contains("assertions are on"))
                .isEqualTo(warned);
    }

    @Test
    void aRateIsOverloadedOnlyIfTheLostTimeShowsInTheLatency() {
        assertThat(TimingChecks.pilesUp(0.83, 2, 0.17)).isTrue();
        assertThat(TimingChecks.pilesUp(0.83, 2, 0.01)).isFalse();
        assertThat(TimingChecks.pilesUp(0.99, 2, 0.17)).isFalse();
    }

    @Test
    void aLatencyThatIsLongButLevelHasNotGrown() {
        assertThat(TimingChecks.growthNs(afterWarmup(200, 200, 200, 200, 200, 200)))
                .isZero();
        assertThat(TimingChecks.growthNs(afterWarmup(200, 200, 200, 200, 200, 900)))
                .isZero();
        assertThat(TimingChecks.growthNs(afterWarmup(200))).isZero();
        assertThat(TimingChecks.growthNs(afterWarmup(200, 300, 400, 500, 600, 700)))
                .isEqualTo(300);
    }

    /** Two quick rows of warm-up, then these times. Every other row has only discarded samples. */
    private static Timeline afterWarmup(float... times) {
        int rows = times.length + 2;
        Timeline line = new Timeline(
                new float[rows],
                new int[rows],
                new int[rows],
                new float[rows],
                new float[rows],
                List.of(),
                new boolean[rows]);
        for (int row = 0; row < rows; row++) {
            line.samples()[row] = 1;
            line.discarded()[row] = row % 2;
            line.measured()[row] = row >= 2;
            (row % 2 == 0 ? line.cleanNs() : line.discardedNs())[row] = row < 2 ? 1 : times[row - 2];
        }
        return line;
    }
}
