package dev.mark9.internal.measure.tests;

import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.fork.platform.Way;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A first look at the times of many tests, in one JVM for each side. It only chooses what fresh forks are to judge. */
final class Screening {
    /** All tests have a turn before any has its next, so that the compiler has seen them all. */
    private static final int ROUNDS = 3;

    /** A turn has as many calls as come to so many bytecodes, which take about ten milliseconds. */
    private static final double TURN_BYTECODES = 3e7;

    /** What a call costs beyond its counts, in bytecodes. */
    private static final double DIRECT_CALL = 5e3;

    private static final double ENGINE_CALL = 1e6;

    /** The clock tells nothing of less. */
    private static final double CLOCK_NANOS = 20;

    private Screening() {}

    /** Gives each test its ratio. One that fails when it has run so often is left to fresh JVMs. */
    static void screen(TestSides sides, List<PairedTest> tests) {
        List<String> entries = tests.stream()
                .flatMap(test -> timing(test).methods().stream())
                .distinct()
                .map(name -> TestProtocol.ENTRY + "=" + name)
                .toList();
        List<Answers> answers = sides.run(
                entries,
                IntStream.range(0, ROUNDS)
                        .boxed()
                        .flatMap(round -> tests.stream()
                                .filter(test -> round >= ROUNDS - turns(test))
                                .sorted(Comparator.comparing(test -> -turns(test)))
                                .map(test -> step(round, test)))
                        .toList());
        for (PairedTest test : tests) {
            List<List<TestCounts>> turns = answers.stream()
                    .map(side -> IntStream.range(0, ROUNDS)
                            .boxed()
                            .flatMap(
                                    round -> Stream.ofNullable(side.round(round).get(test.first.name)))
                            .filter(turn -> turn.failure == null && turn.nanos >= 0)
                            .toList())
                    .toList();
            if (turns.stream().allMatch(side -> side.size() == turns(test))) {
                test.screened = best(turns.get(1)) / best(turns.get(0));
            } else if (!test.counts.isEmpty()) {
                test.timing = Timing.of(
                        Way.FRESH,
                        test.counts.stream().map(rounds -> rounds.get(0)).toList());
            }
        }
    }

    /** A test that is too slow for counting has one turn, at the very end. */
    private static int turns(PairedTest test) {
        return timing(test).way() == Way.ONCE ? 1 : ROUNDS;
    }

    private static Timing timing(PairedTest test) {
        return Objects.requireNonNull(test.timing);
    }

    private static Step step(int round, PairedTest test) {
        Way way = timing(test).way();
        long calls = way == Way.ONCE
                ? 1
                : (long) Math.ceil(TURN_BYTECODES / (test.callCost + (way == Way.DIRECT ? DIRECT_CALL : ENGINE_CALL)));
        return new Step(
                TestProtocol.TIME,
                round,
                test.first.className(),
                Set.of(test.first.name),
                Set.of(),
                List.of(TestProtocol.WAY + "=" + way, TestProtocol.CALLS + "=" + calls));
    }

    private static double best(List<TestCounts> turns) {
        return CLOCK_NANOS
                + (double) turns.stream().mapToLong(turn -> turn.nanos).min().orElseThrow();
    }
}
