package dev.mark9.internal.judge.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.Neighbour;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.output.store.DriftFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DriftTest {
    private static Drift of(double error, double... values) {
        return new Drift(
                Map.of(
                        "case",
                        Arrays.stream(values)
                                .mapToObj(value -> new Drift.Reading(value, error, false))
                                .toList()),
                0,
                ProbeRecord.NONE,
                LaunchRecord.NONE);
    }

    private static RunData runAt(double pace) {
        SimulatedMachine machine = new SimulatedMachine();
        machine.pace = seconds -> pace;
        return machine.runAll(List.of(Workload.of(100)));
    }

    @Test
    void onlyWhatTheForksDoNotExplainIsDrift() {
        assertThat(of(0.002, 100, 105, 95, 103, 97).sd()).isBetween(0.025, 0.05);
        assertThat(of(0.05, 100, 105, 95, 103, 97).sd()).isZero();
        assertThat(of(0.002, 100, 150).sd()).isZero();
    }

    @Test
    void aBusySpellWidensOnlyBusyRuns() {
        Drift drift = Drift.NONE;
        for (int run = 0; run < 8; run++) {
            SimulatedMachine machine = new SimulatedMachine();
            if (run % 2 == 0) {
                machine.neighbour = new Neighbour(5_000_000, 0.8);
                machine.pace = seconds -> 1.2;
            }
            drift = drift.after(machine.runAll(List.of(Workload.of(100))), "build");
        }

        assertThat(drift.sd()).isLessThan(0.005);
        assertThat(drift.busySd()).isGreaterThan(0.05);
    }

    @Test
    void aChangeOfCodeIsNotDrift() {
        Drift drift = Drift.NONE;
        for (int build = 1; build <= 4; build++) {
            drift = drift.after(new SimulatedMachine().runAll(List.of(Workload.of(100 * build))), "build" + build);
        }
        assertThat(drift.sd()).isZero();
    }

    @Test
    void aClockThatMovedBetweenRunsWidensTheNextInterval(@TempDir Path folder) {
        DriftFile file = new DriftFile(folder.resolve("drift.json"));
        for (double pace : new double[] {1, 1.06, 0.97, 1.03}) {
            file.write(file.read().after(runAt(pace), "build" + pace));
        }
        SimulatedMachine machine = new SimulatedMachine();
        List<Pass> passes = new ArrayList<>();
        Plan plan = Plan.of(List.of(new ComparisonGroup(List.of(machine.caseOf(Workload.of(100), Traits.PLAIN)))));
        assertThat(machine.run(plan, Command.RUN, passes::add, "--forks=6")
                        .results()
                        .get(0)
                        .time()
                        .high())
                .isLessThan(101);
        RunState again = new RunState(machine.runPlan.with(file.read(), List.of(), List.of()));
        passes.forEach(again::add);
        assertThat(again.result().results().get(0).time().high()).isBetween(104.0, 110.0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "{", "{}", "null", "[1]", "{\"series\":{\"a\":null}}", "{\"series\":{\"a\":[null,null]}}"})
    void aDamagedCacheIsAsGoodAsNone(String text, @TempDir Path folder) throws IOException {
        assertThat(new DriftFile(Files.writeString(folder.resolve("drift.json"), text)).read())
                .isEqualTo(Drift.NONE);
    }
}
