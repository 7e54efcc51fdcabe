package dev.mark9.internal.measure.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.result.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The real rules end by themselves, however unlike the sides are and whatever disturbs them. */
class TerminationTest {
    private static double between(Random random, double least, double most) {
        return least * Math.pow(most / least, random.nextDouble());
    }

    /** Some stretches of a fork's first seconds, or all of its life. */
    private static DoublePredicate spells(Random random) {
        double period = between(random, 0.01, 3);
        double share = random.nextDouble();
        double until = between(random, 0.01, 30);
        return switch (random.nextInt(4)) {
            case 0 -> seconds -> false;
            case 1 -> seconds -> seconds < until;
            case 2 -> seconds -> seconds % period < share * period;
            default -> seconds -> seconds > until / 30;
        };
    }

    private static Workload disturbed(double nanos, Random random) {
        Workload workload = Workload.of(nanos).faulting(spells(random)).compiling(spells(random));
        workload.faultsInHeap = random.nextInt(4) > 0;
        workload.stallAt = random.nextBoolean() ? between(random, 0.01, 3) : Double.POSITIVE_INFINITY;

        long every = 1 + (long) (between(random, 1e6, 1e9) / nanos);
        return random.nextBoolean() ? workload.collecting(every, (long) between(random, 1e5, 1e6)) : workload;
    }

    static IntStream seeds() {
        return IntStream.range(0, 200);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aComparisonEndsInBoundedTurnsAndSamples(int seed) {
        Random random = new Random(new Random(seed).nextLong());
        double nanos = between(random, 10, 1e5);
        double apart = seed % 10 == 0 ? 1 : seed % 10 == 1 ? 1e5 : between(random, 1, 1e5);
        List<Workload> sides = Arrays.asList(disturbed(nanos, random), disturbed(nanos * apart, random));
        boolean newIsSlower = random.nextInt(4) > 0;
        SimulatedMachine machine = new SimulatedMachine();
        machine.bare = random.nextInt(8) == 0;
        machine.busy = spells(random);

        RunData run = machine.compare(
                sides.get(newIsSlower ? 0 : 1),
                sides.get(newIsSlower ? 1 : 0),
                "--max-time=7.5s",
                "--seed=" + seed,
                "--jit=" + (random.nextInt(4) > 0 ? "matched" : "natural"));

        assertThat(run.complete()).isTrue();
        assertThat(run.results()).extracting(CaseData::failure).hasSize(2).containsOnlyNulls();
        assertThat(machine.alive).isZero();
        assertThat(machine.mostTurns).isLessThan(3000);
        assertThat(machine.mostSamples).isLessThan(100_000);
        if (newIsSlower && apart > 20) {
            assertThat(Outcome.of(run, run.gateSettings()).status()).isNotZero();
        }
    }

    @Test
    void aFarSlowerForkWhoseLastTurnMetNewPagesGetsTheTurnsToPassThem() {
        RunData run = new SimulatedMachine()
                .compare(Workload.of(1e4), Workload.of(1e8).faulting(seconds -> seconds < 2));

        assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.SLOWER);
    }

    /** The rules count only the time of calls, and these forks take a second to hand over each short turn. */
    @Test
    void aPassThatItsRulesDoNotEndFailsAtTheDeadlineAndIsNotTriedAgain() {
        Workload stalling = Workload.of(100);
        stalling.handoverNanos = 1_000_000_000;
        SimulatedMachine machine = new SimulatedMachine();

        RunData run = machine.compare(stalling, stalling, "--warmup=20s");

        assertThat(run.results())
                .hasSize(2)
                .allSatisfy(result -> assertThat(result.failure().cause()).contains("gave it up"));
        assertThat(Outcome.of(run, run.gateSettings()).status()).isEqualTo(Outcome.FAILED);
        assertThat(machine.nanoTime() / 1e9).isBetween(400.0, 500.0);
        assertThat(machine.alive).isZero();
    }

    @Test
    void slowCallsPutTheDeadlineOff() {
        RunData run = new SimulatedMachine().compare(Workload.of(6e10), Workload.of(12e10));

        assertThat(run.comparisons().get(0).verdict()).isEqualTo(Verdict.SLOWER);
    }
}
