package dev.mark9.internal.measure.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.JitPlan;
import dev.mark9.internal.common.data.JitUsed;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Jit;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.fork.worker.protocol.Load;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.protocol.Turn;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import dev.mark9.internal.judge.noise.Taint;
import dev.mark9.internal.measure.launch.JitPlans;
import dev.mark9.internal.output.report.ReportsTest;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchedCompilationTest {
    private final SimulatedMachine machine = new SimulatedMachine();

    private static List<JitPlan> plans(RunData run, int side) {
        return run.results().get(side).forks().stream().map(ForkData::jitPlan).toList();
    }

    private static List<List<String>> arguments(String... options) {
        return plans(new SimulatedMachine().compare(Workload.of(100), Workload.of(100), options), 0).stream()
                .map(JitPlan::jvmArgs)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1, 1.3, 3})
    void bothSidesHaveOnePlanAndTheSameWarmup(double ratio) {
        RunData run = machine.compare(Workload.of(500), Workload.of(500 * ratio), "--forks=4");
        assertThat(plans(run, 0)).isEqualTo(plans(run, 1)).allSatisfy(plan -> {
            assertThat(plan.jvmArgs()).contains("-Xbatch");
            assertThat(plan.warmupCalls()).isGreaterThan(200_000);
        });
        assertThat(run.comparisons().get(0).details().jit()).isEqualTo(new JitUsed(Jit.MATCHED, ""));
        assertThat(ReportsTest.verbose(run)).contains("Compilation was matched");
    }

    @Test
    void aPlanDependsOnTheSeedTheCaseAndThePairAlone() {
        List<List<String>> plans = arguments("--forks=4", "--seed=7");
        assertThat(plans).doesNotHaveDuplicates().doesNotContainAnyElementsOf(arguments("--forks=4", "--seed=8"));
        assertThat(arguments("--forks=2", "--seed=7", "--max-time=3s")).isEqualTo(plans.subList(0, 2));
        assertThat(JitPlans.draw(7, new CaseId("pkg.Bench.m0", Map.of(), ""), 0).jvmArgs())
                .isEqualTo(plans.get(0));
        assertThat(JitPlans.draw(7, new CaseId("pkg.Bench.m1", Map.of(), ""), 0).jvmArgs())
                .isNotIn(plans);
    }

    @Test
    void anyThreePairsInARowHaveAnEarlyPlanAndALateOne() {
        for (int seed = 0; seed < 200; seed++) {
            long each = seed;
            DoubleSummaryStatistics delays = IntStream.range(seed, seed + 3)
                    .mapToDouble(pair -> JitPlans.draw(each, new CaseId("a", Map.of(), ""), pair)
                            .delay())
                    .summaryStatistics();
            assertThat(delays.getMin()).isBetween(1.0, 2.3);
            assertThat(delays.getMax()).isBetween(3.5, 8.0);
        }
    }

    @Test
    void naturalForksHaveNoPlanAndTheReportSaysWhy() {
        RunData run = machine.compare(Workload.of(100), Workload.of(100), "--jit=natural");
        assertThat(plans(run, 0)).containsOnlyNulls();
        assertThat(plans(machine.runAll(List.of(Workload.of(100))), 0)).containsOnlyNulls();
        assertThat(ReportsTest.verbose(run)).contains("Compilation was natural, because --jit natural was given.");
    }

    private RunData withFlag(String flag, String... options) {
        List<Case> sides =
                machine.sides("pkg.Bench.m", Workload.of(100), Workload.of(100)).cases();
        return machine.run(
                Plan.of(List.of(
                        new ComparisonGroup(List.of(sides.get(0), sides.get(1).with(List.of(flag), List.of()))))),
                Command.COMPARE,
                pass -> {},
                options);
    }

    @Test
    void profilingFromTheFirstCallSuitsAPlan() {
        assertThat(withFlag("-XX:Tier0InvokeNotifyFreqLog=0")
                        .comparisons()
                        .get(0)
                        .details()
                        .jit()
                        .mode())
                .isEqualTo(Jit.MATCHED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Xint",
                "-Xbatch",
                "-XX:-TieredCompilation",
                "-XX:TieredStopAtLevel=1",
                "-XX:MaxInlineLevel=3",
                "-XX:CompileCommand=exclude,A::b"
            })
    void aUsersOwnJitFlagsAreLeftAlone(String flag) {
        assertThat(withFlag(flag).comparisons().get(0).details().jit())
                .isEqualTo(new JitUsed(Jit.NATURAL, "the JVM is given " + flag));
        assertThatThrownBy(() -> withFlag(flag, "--jit=matched"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("--jit matched")
                .hasMessageContaining(flag);
    }

    @Test
    void flagsOfTheHeapDoNotStandInTheWay() {
        assertThat(plans(withFlag("-XX:+UseSerialGC"), 1)).doesNotContainNull();
    }

    @Test
    void aHeapThatStillGrowsIsWarmup() {
        Workload growing = Workload.of(100).faulting(seconds -> seconds < 0.1 || (seconds > 0.2 && seconds < 1.2));
        assertThat(machine.compare(Workload.of(100), growing)
                        .comparisons()
                        .get(0)
                        .ratio()
                        .value())
                .isCloseTo(1, within(0.01));
    }

    private static Sample blocked(long offCoreNanos, long compilerNanos) {
        long[] row = new long[Signal.COLUMNS];
        row[Signal.CALLS] = 1;
        row[Signal.CPU_NANOS] = 250_000;
        row[Signal.NANOS] = 250_000 + offCoreNanos;
        row[Signal.SWITCHES] = 1;
        return SampleBatch.withoutStalls(
                        List.of(), new Turn(row, row[Signal.NANOS], compilerNanos, Load.UNKNOWN, new long[0]))
                .samples()
                .get(0);
    }

    @Test
    void aWaitForTheCompilerIsNotTheBenchmarksButItsOwnWaitIs() {
        assertThat(blocked(600_000, 400_000).ownNanos()).isEqualTo(250_000);
        assertThat(blocked(600_000, 400_000).has(Taint.JIT)).isTrue();
        assertThat(blocked(600_000, 0).ownNanos()).isEqualTo(850_000);
        assertThat(blocked(600_000, 0).has(Taint.JIT)).isFalse();
    }

    @Test
    void aCompilationAroundATestsOwnPartIsNotTakenOutOfThatPartWhole() {
        long[] row = new long[Signal.COLUMNS];
        row[Signal.CALLS] = 1;
        row[Signal.CPU_NANOS] = Signal.ABSENT;
        row[Signal.NANOS] = 5_000_000;
        row[Signal.SPAN_NANOS] = 1_000_000_000;
        row[Signal.JIT_MILLIS] = 40;
        Turn turn = new Turn(row, row[Signal.SPAN_NANOS], 40_000_000, Load.UNKNOWN, new long[0]);
        Sample sample = SampleBatch.withoutStalls(List.of(), turn).samples().get(0);
        assertThat(sample.ownNanos()).isEqualTo(4_800_000);
        assertThat(sample.has(Taint.JIT)).isTrue();
    }
}
