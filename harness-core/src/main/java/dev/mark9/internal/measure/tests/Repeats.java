package dev.mark9.internal.measure.tests;

import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.fork.platform.Way;
import dev.mark9.internal.judge.verdict.TestChange;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs tests again under counting. That shows what they do once their caches are filled, whether their counts repeat, and how they can be timed. */
final class Repeats {
    /** The round in which a test is called directly. */
    private static final int REPLAY = 9;

    /** A direct call must do the work of the engine's to within this share. */
    private static final double ALIKE = 0.1;

    /** Beside so many bytecodes an engine costs nothing. */
    static final double LONG_BYTECODES = 1e7;

    /** A test whose work, or whose change in work, falls to less than one in so many when it is repeated has had its cost behind a cache. */
    private static final double WORK_COLLAPSE = 100;

    private static final double CHANGE_COLLAPSE = 10;

    /** But only if the change was this factor. Less is what code pays once in order to start. */
    private static final double FIRST_GROWTH = 2;

    private final TestSides sides;
    private final boolean timed;
    private final Function<TestCounts, Set<Integer>> subjects;

    /**
     * What came of one test.
     *
     * @param counts each side's rounds; empty if it has not passed again, even in a fresh JVM
     * @param cost the bytecodes of one call in that way, on the quicker side
     */
    record Repeated(Way way, List<List<TestCounts>> counts, double cost) {}

    /**
     * Prepares that.
     *
     * @param timed whether the tests are to be timed
     * @param subjects gives those that a test has run
     */
    Repeats(TestSides sides, boolean timed, Function<TestCounts, Set<Integer>> subjects) {
        this.sides = sides;
        this.timed = timed;
        this.subjects = subjects;
    }

    /** Runs each test so many times, of which the first does not count. In a fresh JVM it runs that often too, as far as the last argument allows. */
    Map<String, Repeated> of(Map<TestCounts, Integer> rounds, int freshRounds) {
        Map<String, List<List<TestCounts>>> passed = new HashMap<>();
        List<Answers> alone = sides.run(
                List.of(),
                Stream.concat(
                                steps(rounds, Step::counting),
                                rounds.keySet().stream()
                                        .filter(test -> timed && test.cost() < LONG_BYTECODES)
                                        .map(test -> Step.of(
                                                TestProtocol.REPLAY, REPLAY, test.className(), Set.of(test.name))))
                        .toList());
        rounds.forEach((test, count) -> passed.put(test.name, passed(alone, test.name, count)));
        Map<TestCounts, Integer> ordered = new LinkedHashMap<>(rounds);
        ordered.keySet()
                .removeIf(test -> !Objects.requireNonNull(passed.get(test.name)).isEmpty());
        List<Answers> withClass =
                sides.run(List.of(), steps(ordered, Step::countingClasses).toList());
        ordered.forEach((test, count) -> passed.put(test.name, passed(withClass, test.name, count)));

        Map<TestCounts, List<List<TestCounts>>> warm = new LinkedHashMap<>();
        rounds.forEach((test, count) -> Optional.ofNullable(passed.get(test.name))
                .filter(own -> own.size() == count && !collapses(own.get(0), own.get(1)))
                .ifPresent(own -> warm.put(test, own)));
        Set<Integer> kept = warm.values().stream()
                .flatMap(own -> subjects.apply(newest(own.get(1))).stream())
                .collect(Collectors.toSet());
        // A subject that only a first run meets is behind a cache too. One test is enough for it.
        warm.keySet().removeIf(test -> kept.addAll(subjects.apply(test)));

        Map<String, Repeated> all = new LinkedHashMap<>();
        warm.forEach((test, own) ->
                all.put(test.name, warm(own.subList(1, own.size()), passed(alone, test.name, REPLAY, REPLAY + 1))));
        all.putAll(fresh(
                rounds.keySet().stream().filter(test -> !warm.containsKey(test)).toList(), freshRounds));
        return all;
    }

    private static Stream<Step> steps(
            Map<TestCounts, Integer> rounds, BiFunction<Integer, Stream<TestCounts>, List<Step>> maker) {
        return IntStream.range(0, REPLAY)
                .boxed()
                .flatMap(round -> maker
                        .apply(
                                round,
                                rounds.entrySet().stream()
                                        .filter(each -> round < each.getValue())
                                        .map(Map.Entry::getKey))
                        .stream());
    }

    private static List<List<TestCounts>> passed(List<Answers> answers, String name, int rounds) {
        return passed(answers, name, 0, rounds);
    }

    /** Each round's counts of all sides, up to the first in which the test has not passed on all. */
    private static List<List<TestCounts>> passed(List<Answers> answers, String name, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(round -> answers.stream()
                        .flatMap(side -> side.counted(round, name).stream())
                        .toList())
                .takeWhile(round -> round.size() == answers.size())
                .toList();
    }

    private static TestCounts newest(List<TestCounts> round) {
        return round.get(round.size() - 1);
    }

    private static boolean collapses(List<TestCounts> first, List<TestCounts> later) {
        if (first.size() == 1) {
            return later.get(0).bytecodes() * WORK_COLLAPSE < first.get(0).bytecodes();
        }
        ToDoubleFunction<List<TestCounts>> change =
                round -> round.get(1).bytecodes() - round.get(0).bytecodes();
        // Random input does as much by itself.
        return later.stream().flatMap(side -> side.dumps.stream()).noneMatch(dump -> dump.chance)
                && first.get(1).bytecodes() > FIRST_GROWTH * first.get(0).bytecodes() + TestChange.LARGE_BYTECODES
                && change.applyAsDouble(later) * CHANGE_COLLAPSE < change.applyAsDouble(first);
    }

    private static Repeated warm(List<List<TestCounts>> rounds, List<List<TestCounts>> replayed) {
        List<TestCounts> engine = rounds.get(0);
        boolean direct = !replayed.isEmpty()
                && IntStream.range(0, engine.size())
                        .allMatch(side -> Math.abs(replayed.get(0).get(side).bytecodes()
                                        - engine.get(side).bytecodes())
                                <= ALIKE * engine.get(side).bytecodes());
        return new Repeated(
                direct ? Way.DIRECT : Way.ENGINE,
                bySide(rounds),
                (direct ? replayed.get(0) : engine)
                        .stream().mapToDouble(TestCounts::cost).min().orElseThrow());
    }

    private static List<List<TestCounts>> bySide(List<List<TestCounts>> rounds) {
        return rounds.isEmpty()
                ? List.of()
                : IntStream.range(0, rounds.get(0).size())
                        .mapToObj(side ->
                                rounds.stream().map(round -> round.get(side)).toList())
                        .toList();
    }

    /** Each class has JVMs of its own, as it has when it is timed. */
    private Map<String, Repeated> fresh(List<TestCounts> tests, int count) {
        Map<String, Repeated> all = new LinkedHashMap<>();
        for (List<TestCounts> ofClass : tests.stream()
                .collect(Collectors.groupingBy(TestCounts::className, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            List<List<Answers>> jvms = IntStream.range(0, count)
                    .mapToObj(round -> sides.run(List.of(), Step.countingClasses(round, ofClass.stream())))
                    .toList();
            for (TestCounts test : ofClass) {
                List<List<TestCounts>> rounds = IntStream.range(0, count)
                        .boxed()
                        .flatMap(round -> passed(jvms.get(round), test.name, round, round + 1).stream())
                        .toList();
                all.put(test.name, new Repeated(Way.FRESH, bySide(rounds), test.cost()));
            }
        }
        return all;
    }
}
