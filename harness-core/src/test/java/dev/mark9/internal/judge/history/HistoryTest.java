package dev.mark9.internal.judge.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.Copies;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.Shard;
import dev.mark9.internal.judge.history.History.Finding;
import dev.mark9.internal.judge.history.History.Kind;
import dev.mark9.internal.judge.verdict.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
    private static final int RUNS = 100;

    private final Random random = new Random(11);

    private History history(int cases, IntToDoubleFunction level, IntFunction<String> processor) {
        List<Snapshot> snapshots = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
            Map<String, Snapshot.Point> points = new HashMap<>();
            for (int i = 0; i < cases; i++) {
                points.put(
                        "case" + i,
                        new Snapshot.Point(
                                100 * level.applyAsDouble(run) * (1 + 0.02 * random.nextGaussian()),
                                0,
                                0.01,
                                8,
                                Map.of("processor", processor.apply(run)),
                                false));
            }
            snapshots.add(new Snapshot(
                    run + ".json", RunInfo.bare("run", 0, "c" + run), Set.of(), List.of(), Set.of(), points));
        }
        return HistoryAnalyser.read(snapshots, 0.02, List.of());
    }

    private History history(IntToDoubleFunction level) {
        return history(1, level, run -> "A");
    }

    @Test
    void aStepIsPlacedWithinOneRun() {
        long placed = random.ints(200, 1, RUNS).boxed().toList().stream()
                .filter(at -> history(run -> run < at ? 1 : 1.1).findings().stream()
                        .anyMatch(finding -> finding.kind() != Kind.INCLINE
                                && Math.abs(finding.after() - at) <= 1
                                && finding.ratio() > 1))
                .count();
        System.out.println("steps placed: " + placed + " of 200");
        assertThat(placed).isGreaterThanOrEqualTo(190);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20})
    void aFlatHistoryRarelyRaisesAnAlarm(int cases) {
        long alarms = IntStream.range(0, 200)
                .filter(i -> !history(cases, run -> 1, run -> "A").findings().isEmpty())
                .count();
        System.out.println("alarms in flat histories of " + cases + ": " + alarms + " of 200");
        assertThat(alarms).isLessThanOrEqualTo(10);
    }

    @Test
    void eachShapeHasItsName() {
        assertThat(history(run -> 1 + run * 0.0015).findings())
                .extracting(Finding::kind)
                .containsExactly(Kind.INCLINE);
        assertThat(history(run -> run < 40 ? 1 : 0.1).findings())
                .extracting(Finding::kind)
                .containsExactly(Kind.SUSPICIOUS);
        assertThat(history(run -> run == 40 ? 3 : 1).findings()).isEmpty();
        assertThat(history(run -> run >= 30 && run < 50 ? 1.2 : 1).findings())
                .filteredOn(finding -> finding.kind() == Kind.STEP)
                .extracting(Finding::after)
                .containsExactly(50, 30);
        assertThat(history(5, run -> run < 60 ? 1 : 1.2, run -> "A").findings().get(0))
                .extracting(Finding::kind, Finding::name, Finding::after)
                .containsExactly(Kind.SHARED, "5 of 5 cases", 60);
    }

    @Test
    void aSlowerClockIsNotBlamedOnTheCode() {
        List<Snapshot> snapshots = new ArrayList<>();
        for (int run = 0; run < 8; run++) {
            SimulatedMachine machine = new SimulatedMachine();
            double pace = run == 7 ? 1.15 : 1;
            machine.pace = s -> pace;
            Snapshot.add(
                    snapshots,
                    run + ".json",
                    machine.runAll(List.of(Workload.of(100)), "--forks=3"),
                    environment -> Map.of());
        }
        assertThat(HistoryAnalyser.read(snapshots, 0.02, List.of()).gate().status())
                .isZero();
    }

    @Test
    void aChangeOfEnvironmentIsNotBlamedOnTheCode() {
        for (IntPredicate elsewhere : List.<IntPredicate>of(
                run -> run >= 70, run -> run % 3 == 0, run -> run == RUNS - 1, run -> run >= RUNS - 2)) {
            History history = history(1, run -> elsewhere.test(run) ? 1.3 : 1, run -> elsewhere.test(run) ? "B" : "A");
            assertThat(history.findings()).extracting(Finding::kind).containsOnly(Kind.ENVIRONMENT);
            assertThat(history.findings().get(0).detail()).contains("processor B, not A");
            assertThat(history.gate().status()).isZero();
        }
    }

    @Test
    void aNewestRunInANewEnvironmentIsNotCalledJudged() {
        assertThat(history(run -> 1).series().get(0).judged()).isTrue();
        assertThat(history(1, run -> run < RUNS - 9 ? 1 : 1.5, run -> run < RUNS - 9 ? "A" : "B" + run % 2)
                        .series()
                        .get(0)
                        .judged())
                .isFalse();
    }

    @Test
    void theGateJudgesOnlyTheNewestRun() {
        assertThat(history(run -> run == RUNS - 1 ? 1.15 : 1).gate().status()).isEqualTo(Outcome.REGRESSION);
        assertThat(history(run -> run == RUNS - 1 ? 0.8 : 1).gate().status()).isZero();
        assertThat(history(run -> run >= 80 ? 1.15 : 1).gate().status()).isZero();
    }

    @Test
    void aHarmlessChangeOfEnvironmentDoesNotExcuseTheNextCommit() {
        assertThat(history(1, run -> run == RUNS - 1 ? 2 : 1, run -> run >= RUNS - 2 ? "B" : "A")
                        .gate()
                        .status())
                .isEqualTo(Outcome.REGRESSION);
    }

    @Test
    void aShardJoinsItsOwnRunAndNotOneThatLostIt() {
        RunData run = new SimulatedMachine().runAll(List.of(Workload.of(100)), "--preset=quick");
        List<Snapshot> snapshots = new ArrayList<>();
        for (int[] dayAndShard : new int[][] {{1, 1}, {2, 1}, {2, 2}}) {
            RunInfo info = Copies.with(
                    run.run(),
                    Map.of(
                            "startedAt",
                            "2020-01-0" + dayAndShard[0] + "T00:00:00Z",
                            "shard",
                            new Shard(dayAndShard[1], 2)));
            Snapshot.add(snapshots, "file", Copies.with(run, Map.of("run", info)), environment -> Map.of());
        }
        assertThat(snapshots).extracting(Snapshot::missingShards).containsExactly(Set.of(2), Set.of());
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.5, 20, 90})
    void stepsInAdjacentRunsAreEachPlaced(double between) {
        assertThat(history(run -> run < 40 ? 1 : run == 40 ? between : 200).findings())
                .filteredOn(finding -> finding.kind() == History.Kind.STEP)
                .extracting(History.Finding::after)
                .containsExactly(41, 40);
    }
}
