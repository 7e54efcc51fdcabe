package dev.mark9.internal.judge.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.Copies;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.verdict.LikelyRegression;
import dev.mark9.result.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded forks fed to the real stopping rules, to see how often intervals and verdicts are wrong. */
class SimulationTest {
    private static final RunData TEMPLATE =
            new SimulatedMachine().runAll(List.of(Workload.of(100)), "--forks=1", "--preset=quick");

    /** How forks' levels vary about a mean of 1. */
    enum Forks {
        TIGHT((random, state) -> 1 + 0.003 * random.nextGaussian()),
        /** About as wide as the default precision, where stopping early does the most harm. */
        BORDERLINE((random, state) -> 1 + 0.025 * random.nextGaussian()),
        WIDE((random, state) -> 1 + 0.1 * random.nextGaussian()),
        BIMODAL((random, state) -> (random.nextBoolean() ? 0.93 : 1.07) + 0.005 * random.nextGaussian()),
        OFTEN_SLOW((random, state) -> (random.nextInt(4) == 0 ? 1.0375 : 0.9875) + 0.003 * random.nextGaussian()),
        HEAVY_TAILS((random, state) -> 1
                + Math.max(
                        -0.9,
                        Math.min(
                                0.9,
                                0.01
                                        * random.nextGaussian()
                                        / Math.sqrt(DoubleStream.generate(random::nextGaussian)
                                                .limit(3)
                                                .map(z -> z * z)
                                                .average()
                                                .orElseThrow())))),
        SKEWED((random, state) -> 0.98 - 0.02 * Math.log(random.nextDouble()) + 0.005 * random.nextGaussian()),
        /** The machine swings by 2% every few forks. */
        DRIFT((random, state) -> 1 + 0.02 * Math.sin(state) + 0.01 * random.nextGaussian());

        @SuppressWarnings("ImmutableEnumChecker")
        final ToDoubleBiFunction<Random, Double> level;

        Forks(ToDoubleBiFunction<Random, Double> level) {
            this.level = level;
        }
    }

    private static ForkData fork(double nanos) {
        ForkData like = TEMPLATE.results().get(0).forks().get(0);
        return Copies.with(like, Map.of("timeNs", nanos, "anyCoreNs", nanos));
    }

    private static RunData simulate(Forks forks, Random random, int cases, double... sides) {
        return simulate(forks, random, cases, 0.6, List.of(), sides);
    }

    private static RunData simulate(
            Forks forks, Random random, int cases, double forkSeconds, List<String> settings, double... sides) {
        List<List<CaseInfo>> groups = IntStream.range(0, cases)
                .mapToObj(i -> IntStream.range(0, sides.length)
                        .mapToObj(
                                side -> new CaseInfo("b" + i, Map.of(), "s" + side, 0, 1, Set.of(), ModeData.PLAIN, 0))
                        .toList())
                .toList();
        RunInfo info = RunInfoFactory.of(
                sides.length == 1 ? Command.RUN : Command.COMPARE,
                List.of(),
                Settings.DEFAULTS.with(Options.COMMIT, "abc"));
        RunState state = new RunState(new RunPlan(
                1,
                info,
                settings,
                TEMPLATE.environments(),
                groups,
                List.of(),
                cases * (sides.length - 1),
                "",
                "",
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Coverage.NONE,
                null));
        double phase = random.nextDouble(2 * Math.PI);
        for (; !state.pending().isEmpty(); phase += 0.8 / cases) {
            int next = state.next(Set.of(), random).orElseThrow();
            Map<Integer, ForkData> pass = new HashMap<>();
            for (int side = 0; side < sides.length; side++) {
                pass.put(side, fork(100 * sides[side] * forks.level.applyAsDouble(random, phase)));
            }
            boolean first = state.passes(next) == 0;
            state.add(new Pass(next, pass, Map.of(), sides.length * (first ? 1.2 : forkSeconds)));
        }
        return state.result();
    }

    private static double share(int trials, Predicate<Random> event) {
        Random random = new Random(11);
        return IntStream.range(0, trials).filter(i -> event.test(random)).count() / (double) trials;
    }

    @ParameterizedTest
    @EnumSource
    void intervalsCoverTheTruth(Forks forks) {
        double covered = share(1000, random -> {
            Interval time = simulate(forks, random, 1, 1).results().get(0).time();
            return time.low() <= 100 && 100 <= time.high();
        });
        System.out.printf(Locale.ROOT, "coverage %s %.3f%n", forks, covered);
        assertThat(covered).isGreaterThanOrEqualTo(0.92);
    }

    /** A quarter of the launches are 5% slower, and three forks that are all of the other kind agree closely. */
    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void threeForksAllowForALevelThatTheyHaveMissed(int cases) {
        Random random = new Random(2);
        List<CaseData> results = Stream.generate(() -> simulate(Forks.OFTEN_SLOW, random, cases, 2, List.of(), 1))
                .limit(400 / cases)
                .flatMap(run -> run.results().stream())
                .toList();

        assertThat(results).allMatch(result -> result.forks().size() == 3);
        assertThat(results)
                .filteredOn(result ->
                        result.time().low() <= 100 && 100 <= result.time().high())
                .hasSizeGreaterThan(380);
    }

    @Test
    void aCaseThatStopsAsPreciseHasThePrecisionThatWasAskedFor() {
        CaseData result = simulate(Forks.TIGHT, new Random(1), 1, 0.6, List.of("--precision=0.5%", "--max-time=60s"), 1)
                .results()
                .get(0);

        assertThat(result.stopReason()).isEqualTo(StopReason.PRECISE);
        assertThat(result.time().relativeError()).isLessThanOrEqualTo(0.005);
    }

    @ParameterizedTest
    @EnumSource
    void identicalCodeSeldomShowsAChangeInATableOfTwenty(Forks forks) {
        double failed = share(
                100,
                random ->
                        simulate(forks, random, 20, 1, 1).comparisons().stream().anyMatch(ComparisonData::isChange));
        System.out.printf(Locale.ROOT, "false alarms %s %.3f%n", forks, failed);
        assertThat(failed).isLessThanOrEqualTo(0.01);
    }

    /** How often a slowdown is reported. Forks of two seconds are those of a busy core, and leave time for five pairs. */
    private static double calledSlower(Forks forks, double ratio, double forkSeconds, String... settings) {
        return share(
                1000,
                random -> simulate(forks, random, 1, forkSeconds, List.of(settings), 1, ratio)
                                .comparisons()
                                .get(0)
                                .verdict()
                        == Verdict.SLOWER);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.6, 2})
    void repeatedLooksDoNotInflateTheErrorAtTheThreshold(double forkSeconds) {
        assertThat(calledSlower(Forks.BORDERLINE, 1.02, forkSeconds)).isLessThanOrEqualTo(0.035);
    }

    @ParameterizedTest
    @CsvSource({"TIGHT, 2", "BORDERLINE, 2", "BORDERLINE, 5", "HEAVY_TAILS, 2", "SKEWED, 5", "WIDE, 5"})
    void aSlowdownAtTheThresholdSeldomPasses(Forks forks, int percent) {
        Random random = new Random(5);
        long passed = Stream.generate(() -> simulate(
                        forks, random, 8, 0.6, List.of("--threshold=" + percent + "%"), 1, 1 + percent / 100.0))
                .limit(100)
                .flatMap(run -> run.comparisons().stream())
                .filter(each -> each.details().notSlower())
                .count();
        System.out.printf(Locale.ROOT, "passed at the threshold %s %d %d%n", forks, percent, passed);
        // 5% of 800, and two standard errors of such a count.
        assertThat(passed).isLessThanOrEqualTo(40 + 12);
    }

    @Test
    void aLikelyRegressionIsMeasuredBeyondItsBudget() {
        assertThat(calledSlower(Forks.BORDERLINE, 1.07, 2)).isGreaterThan(0.9);
    }

    @Test
    void aLikelyRegressionNeverStopsWithinItsOvertime() {
        Random random = new Random(3);
        List<Double> seconds = Stream.generate(() -> simulate(Forks.BORDERLINE, random, 8, 3, List.of(), 1, 1.04))
                .limit(40)
                .flatMap(run -> run.comparisons().stream()
                        .filter(LikelyRegression::is)
                        .flatMap(each -> run.results().stream()
                                .filter(result -> result.id().equals(each.id()))))
                .map(result -> 2 * result.elapsedSeconds())
                .toList();
        // Four budgets of 20 s, less half a pair.
        assertThat(seconds).isNotEmpty().allMatch(spent -> spent >= 77);
    }

    @Test
    void aRealSlowdownIsFound() {
        assertThat(share(
                        100,
                        random -> simulate(Forks.TIGHT, random, 1, 1, 1.05)
                                        .comparisons()
                                        .get(0)
                                        .verdict()
                                == Verdict.SLOWER))
                .isEqualTo(1);
        // The pairs of these forks vary by more than the slowdown exceeds the threshold.
        assertThat(calledSlower(Forks.BORDERLINE, 1.05, 0.6)).isGreaterThan(0.8);
    }
}
