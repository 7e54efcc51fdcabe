package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.fork.platform.Way;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A project's tests on one side. */
public final class TestCounter {
    /** How often each test is repeated. The first time pays for what is made only once, and does not count. */
    private static final int ROUNDS = 3;

    private final TestTools tools;
    private final TestSide tests;
    private final Side side;

    /**
     * One test.
     *
     * @param work null if it failed, or was only listed
     */
    public record Test(
            String name,
            Case asCase,
            @Nullable Work work,
            @Nullable Failure failure) {}

    public TestCounter(TestTools tools, TestSuite suite) {
        this.tools = tools;
        tests = new TestSide(suite, tools, Set.of());
        side = tests.side("");
    }

    /** Finds the tests. As cases they are timed whole. */
    public List<Test> list(UnaryOperator<String> labels) {
        return TestForks.run(tests, tests.wholeSuite(TestProtocol.LIST)).round(0).values().stream()
                .map(test -> new Test(
                        test.name,
                        tests.asCase(labels.apply(test.name), side, test, Timing.whole(Way.ENGINE)),
                        null,
                        test.failure))
                .toList();
    }

    /** Counts the tests, and if they are to be timed finds out how. One that is too slow for counting is timed whole. */
    public List<Test> count(UnaryOperator<String> labels, boolean timed) {

        Collection<TestCounts> first = countOnce(timed);
        Map<TestCounts, Integer> rounds = new LinkedHashMap<>();
        first.stream().filter(TestCounts::isCounted).forEach(test -> rounds.put(test, ROUNDS));
        Map<String, Repeats.Repeated> repeated =
                new Repeats(new TestSides(List.of(tests)), timed, test -> Set.of()).of(rounds, timed ? 1 : ROUNDS - 1);
        List<Test> all = new ArrayList<>();
        for (TestCounts test : first.stream()
                .filter(each -> each.isCounted() || each.failure != null)
                .toList()) {
            Repeats.Repeated again = repeated.get(test.name);
            List<TestCounts> counts = again == null || again.counts().isEmpty()
                    ? List.of(test)
                    : again.counts().get(0);
            all.add(new Test(
                    test.name,
                    timed
                            ? tests.asCase(
                                    labels.apply(test.name),
                                    side,
                                    test,
                                    again == null ? Timing.whole(Way.ENGINE) : Timing.of(again.way(), counts))
                            : tools.cases.untimed(labels.apply(test.name), side),
                    again == null ? null : TestCounts.work(counts, !timed, tools.settings.alpha()),
                    timed && test.isTooSlow() ? null : test.failure));
        }
        return all;
    }

    /** The tests to grow: those that pass and run the project's code. The classes take turns, so that all are among the first. */
    public InputSearch.Seeds seeds(UnaryOperator<String> labels) {

        Map<String, Integer> ofClass = new HashMap<>();
        Map<Integer, List<TestCounts>> turns = new TreeMap<>();
        countOnce(true).stream()
                .filter(test -> test.isCounted() && test.bytecodes() > 0)
                .sorted(Comparator.comparing(test -> test.name))
                .forEach(test -> turns.computeIfAbsent(
                                ofClass.merge(test.className(), 1, Integer::sum), turn -> new ArrayList<>())
                        .add(test));
        Map<TestCounts, String> seeds = new LinkedHashMap<>();
        turns.values().forEach(turn -> turn.forEach(test -> seeds.put(test, labels.apply(test.name))));
        return new InputSearch.Seeds(List.of(tests), seeds, Set.of());
    }

    private Collection<TestCounts> countOnce(boolean bounded) {
        tools.console.status("Counting the tests' work");
        return new TestForks(tests, TestForks.bound(bounded), List::of)
                .run(tests.wholeSuite(TestProtocol.COUNT))
                .round(0)
                .values();
    }
}
