package dev.mark9.internal.judge.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.output.report.Reports;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a table's time is shared out. */
class SchedulerTest {
    private final SimulatedMachine machine = new SimulatedMachine();
    private final List<Pass> passes = new ArrayList<>();

    /** Launches differ by this share. */
    private static Workload varying(double share, int seed) {
        double[] levels = new SplittableRandom(seed).doubles(200, -1, 1).toArray();
        return new Workload((fork, seconds) -> 100 * (1 + share * levels[fork]));
    }

    private RunData compare(double[] shares, String... options) {
        List<ComparisonGroup> groups = IntStream.range(0, shares.length)
                .mapToObj(i -> machine.sides("pkg.Bench.m" + i, varying(shares[i], i), varying(shares[i], 100 + i)))
                .toList();
        return machine.run(Plan.of(groups), Command.COMPARE, passes::add, options);
    }

    private double seconds(int group) {
        return passes.stream()
                .filter(pass -> pass.group() == group)
                .mapToDouble(Pass::seconds)
                .sum();
    }

    @Test
    void whatAnEasyCaseSavesGoesToAHardOne() {
        List<Workload> news =
                List.of(Workload.of(100), Workload.of(100), new Workload((fork, seconds) -> fork % 2 == 0 ? 103 : 97));
        List<ComparisonGroup> groups = IntStream.range(0, 3)
                .mapToObj(i -> machine.sides("pkg.Bench.m" + i, Workload.of(100), news.get(i)))
                .toList();
        RunData run = machine.run(Plan.of(groups), Command.COMPARE, passes::add, "--max-time=10s");
        assertThat(run.comparisons()).allMatch(each -> each.details().notSlower());
        assertThat(run.comparisons().subList(0, 2))
                .extracting(ComparisonData::pairs)
                .containsOnly(3);
        assertThat(seconds(2)).isBetween(10.0, 30 - seconds(0) - seconds(1));
    }

    @Test
    void aCaseThatFinishesFirstBorrowsFromTheWholeTable() {
        RunData run =
                machine.runAll(Collections.nCopies(6, new Workload((fork, seconds) -> 97 + 3 * fork)), "--max-time=1s");

        // Three forks alone would give 7.5%.
        assertThat(run.results()).allSatisfy(result -> {
            assertThat(result.forks()).hasSize(3);
            assertThat(result.time().relativeError()).isBetween(0.04, 0.06);
        });
    }

    @Test
    void aRunGivesMostOfItsForksToTheWidestInterval() {
        List<CaseData> results =
                machine.runAll(List.of(varying(0.04, 1), varying(0.3, 2))).results();

        assertThat(results.get(1).forks().size())
                .isGreaterThan(2 * results.get(0).forks().size());
    }

    @Test
    void aHopelessCaseSaysWhatIsKnownAndWhatAVerdictWouldTake() {
        RunData run = compare(new double[] {0.3});
        assertThat(run.results().get(0).stopReason()).isEqualTo(StopReason.OUT_OF_REACH);
        assertThat(run.comparisons().get(0).details().secondsToDecide()).isGreaterThan(20);
        assertThat(Reports.text(run)).containsPattern("is no more than [\\d.]+% slower; a verdict would take about");
    }

    @Test
    void theTimeLimitHoldsForTheWholeCommand() {
        RunData run = compare(new double[] {0.04, 0.04, 0.04, 0.04}, "--time-limit=25s", "--max-time=20s");
        assertThat(machine.nanoTime() / 1e9).isBetween(22.0, 26.0);
        assertThat(run.complete()).isTrue();
        assertThat(run.results()).extracting(CaseData::stopReason).contains(StopReason.TIME_LIMIT);
    }

    @ParameterizedTest
    @CsvSource({"6s, lacks some of its cases", "20s, too few forks for a verdict"})
    void aTimeLimitThatLeavesACaseUnjudgedFailsTheGate(String limit, String reason) {
        Outcome outcome =
                Outcome.of(compare(new double[8], "--time-limit=" + limit, "--max-time=20s"), Settings.DEFAULTS);
        assertThat(outcome.status()).isEqualTo(Outcome.FAILED);
        assertThat(outcome.reasons()).anyMatch(each -> each.contains(reason));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.02, 0.03, 0.05})
    void theTimeLeftIsForeseen(double share) {
        compare(DoubleStream.generate(() -> share).limit(6).toArray());
        RunState state = new RunState(machine.runPlan);
        passes.subList(0, 18).forEach(state::add);
        double left = passes.stream().skip(18).mapToDouble(Pass::seconds).sum();
        assertThat(state.secondsLeft()).isBetween(left / 1.5, left * 2);
    }
}
