package dev.mark9.internal.judge.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Reach;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.Ruling;
import dev.mark9.internal.judge.verdict.SubjectOutcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The real triage, engine and ruling on simulated suites. The first subject is run by the cases of the first benchmark whose {@code kind} is 3. */
class TriageTest {
    private static final int KINDS = 6;
    private static final List<Subject> SUBJECTS = List.of(
            new Subject(Subject.Kind.METHOD, "pkg.Lib.changed", 1),
            new Subject(Subject.Kind.METHOD, "pkg.Lib.idle", 1));

    private final SimulatedMachine machine = new SimulatedMachine();
    private final List<Event> events = new ArrayList<>();
    private int benchmarks = 4;
    private int sizes = 5;
    private double slowdown = 3;
    /** What is done to the old and the new workload of each case. */
    private BiConsumer<Workload, Workload> trouble = (older, newer) -> {};

    private Supplier<Optional<Failure>> countFailure = Optional::empty;
    private boolean countsShowIt = true;

    private static boolean runsChange(CaseId id) {
        return id.benchmark().endsWith("m0") && id.params().get("kind").equals("3");
    }

    private RunData gate(String... options) {
        List<ComparisonGroup> groups = new ArrayList<>();
        Map<String, Reach> reach = new TreeMap<>();
        for (int benchmark = 0; benchmark < benchmarks; benchmark++) {
            String name = "pkg.Bench.m" + benchmark;
            reach.put(name, new Reach(List.of(0, 1), List.of(), 10 + benchmark));
            for (int each = 0; each < KINDS * sizes; each++) {
                Map<String, String> params = Map.of("kind", "" + each % KINDS, "size", "" + each / KINDS);
                Workload older = Workload.of(100);
                Workload newer = Workload.of(runsChange(new CaseId(name, params, "")) ? 100 * slowdown : 100);
                trouble.accept(older, newer);
                groups.add(machine.sides(name, params, older, newer));
            }
        }
        return machine.gate(
                Plan.of(groups),
                SUBJECTS,
                reach,
                group -> count(group, groups.get(group).key()),
                events::add,
                options);
    }

    private Event.Surveyed count(int group, CaseId id) {
        Optional<Failure> failure = countFailure.get();
        if (failure.isPresent()) {
            return new Event.Surveyed(
                    group,
                    Impact.uncounted(id, "what it loads could not be recorded", List.of(0, 1)),
                    Counted.not(id, failure.get().cause(), 1, new Counted.Failed(1, failure.get(), false)));
        }
        Impact impact = runsChange(id)
                ? new Impact(
                        id,
                        "it runs pkg.Lib.changed",
                        true,
                        List.of(new Impact.Run(0, 0.9, 1)),
                        List.of(),
                        List.of(),
                        (countsShowIt ? slowdown : 1) / 1.05)
                : new Impact(id, "", true, List.of(), List.of(), List.of(), 0);
        return new Event.Surveyed(group, impact, new Counted(id, null, null, null, "", 1, null));
    }

    private static Ruling ruling(RunData run) {
        return new Ruling(run, run.gateSettings());
    }

    private static void fail(Workload workload, Failure failure, Random random) {
        workload.failure = failure;
        workload.failsFrom = random.nextInt(3);
    }

    private static Failure anyFailure(Random random) {
        return random.nextBoolean()
                ? new Failure("it threw", "", "")
                : Failure.timeout("a call", Duration.ofSeconds(10), "", "");
    }

    static IntStream seeds() {
        return IntStream.range(0, 150);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aLargeRegressionNeverPassesWhateverGoesWrong(int seed) {
        Random random = new Random(new Random(seed).nextLong());
        benchmarks = 1 + random.nextInt(4);
        sizes = 1 + random.nextInt(4);
        slowdown = 2 + 8 * random.nextDouble();
        countsShowIt = random.nextBoolean();
        double[] odds = {0, 0, 0.3, 1};
        double ofCounting = odds[random.nextInt(odds.length)];
        double ofOld = odds[random.nextInt(odds.length)];
        double ofNew = odds[random.nextInt(odds.length)];
        countFailure = () -> random.nextDouble() < ofCounting ? Optional.of(anyFailure(random)) : Optional.empty();
        trouble = (older, newer) -> {
            if (random.nextDouble() < ofOld) {
                fail(older, anyFailure(random), random);
            }
            if (random.nextDouble() < ofNew) {
                fail(newer, anyFailure(random), random);
            }
        };
        String limit = List.of(
                        "--threshold=10%",
                        "--max-time=1s", "--forks=1", "--time-limit=2s", "--time-limit=8s", "--time-limit=30s")
                .get(random.nextInt(6));

        RunData run = gate(limit);

        assertThat(ruling(run).outcome().status()).as(limit).isNotZero();
        assertThat(ruling(run).outcomes())
                .hasSameSizeAs(SUBJECTS)
                .first()
                .isInstanceOfAny(SubjectOutcome.Slower.class, SubjectOutcome.Unjudged.class);
        assertThat(machine.alive).isZero();
    }

    @Test
    void aRunThatIsCutOffAfterAnyEventDoesNotPass() {
        gate();
        RunState state = new RunState(machine.runPlan);

        for (Event event : events) {
            state.add(event);
            assertThat(ruling(state.result()).outcome().status()).isNotZero();
        }
        state.end();
        assertThat(ruling(state.result()).outcome().status()).isEqualTo(Outcome.REGRESSION);
    }

    @Test
    void theCaseThatHasGrownIsTimedAsSoonAsItIsFound() {
        sizes = 100;

        RunData run = gate();

        assertThat(events.stream().takeWhile(Event.Surveyed.class::isInstance)).hasSizeLessThan(3 * KINDS);
        assertThat(ruling(run).outcomes().get(0)).isInstanceOf(SubjectOutcome.Slower.class);
        assertThat(ruling(run).outcome().status()).isEqualTo(Outcome.REGRESSION);
        assertThat(run.coverage().change().leftOut()).isNotEmpty();
    }

    @Test
    void aHarmlessChangeIsClearedByTheCasesThatRunIt() {
        slowdown = 1;

        RunData run = gate();

        assertThat(ruling(run).outcomes())
                .containsExactly(new SubjectOutcome.Cleared(), new SubjectOutcome.RunByNothing());
        assertThat(ruling(run).outcome().status()).isZero();
        assertThat(run.results()).isNotEmpty().allMatch(result -> runsChange(result.id()));
    }

    @ParameterizedTest
    @CsvSource({"m0, 0", "m0=250%, 0", "m0=50%, 1", "m1, 1"})
    void aSlowdownPassesOnlyAsFarAsItWasAccepted(String accepted, int status) {
        assertThat(ruling(gate("--accept=" + accepted)).outcome().status()).isEqualTo(status);
    }
}
