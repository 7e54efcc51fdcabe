package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.process.Parallel;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.verdict.TestChange;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.internal.measure.count.Dumped;
import dev.mark9.internal.measure.count.MethodId;
import dev.mark9.internal.measure.launch.Console;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tests of one module, counted on both sides. Those that differ are suspects, and are run again before they are believed. */
public final class SuiteComparison {
    /** A suspect runs so many times in a fresh JVM, and the first does not count. One that does much work runs fewer. */
    private static final int ROUNDS = 5;

    private static final int ROUNDS_OF_LONG = 3;
    private static final double LONG_BYTECODES = 1e7;

    /** A test's counts repeat if they vary by less than this share of its change. */
    private static final double STEADY = 0.1;

    /** The tests of a large cause are repeated so many at a time, at most so often, until one confirms it. */
    private static final int PER_CAUSE = 3;

    private static final int WAVES = 3;

    /** Further suspects are repeated while that is within this share of the suite's work, or about a second's worth. */
    private static final double SPARE_SHARE = 0.25;

    private static final double SPARE_BYTECODES = 2e8;

    private final List<TestForks> sides;
    private final Settings settings;
    private final Console console;
    private final WorkCriterion criterion;

    /** The rounds that count, of each side, for every test that passed on both. */
    private final Map<String, List<List<TestCounts>>> counts = new TreeMap<>();

    private final Map<String, TestChange> changes = new TreeMap<>();
    private final List<Unmatched> unmatched = new ArrayList<>();
    private final Map<String, Failure> broken = new TreeMap<>();
    private final Map<String, String> classes = new HashMap<>();

    SuiteComparison(TestForks older, TestForks newer, Settings settings, Console console) {
        sides = List.of(older, newer);
        this.settings = settings;
        this.console = console;
        criterion = new WorkCriterion(settings);
        console.status("Counting the tests' work");
        List<Map<String, TestCounts>> first =
                onBoth(sides, side -> side.wholeSuite(0), !settings.get(Options.ONE_AT_A_TIME)).stream()
                        .<Map<String, TestCounts>>map(rounds -> new TreeMap<>(rounds.getOrDefault(0, Map.of())))
                        .toList();
        retryFailures(first);
        names(first)
                .forEach(
                        name -> match(name, first.get(0).get(name), first.get(1).get(name)));
    }

    /** Runs the suspects again. */
    public void confirm() {
        for (int wave = 0; wave < WAVES; wave++) {
            repeat(suspects(wave == 0));
        }
    }

    public Map<String, TestChange> changes() {
        return changes;
    }

    /** The tests that could not be compared, but for the broken ones. */
    public List<Unmatched> unmatched() {
        return unmatched;
    }

    /** The tests that fail on the new side alone, and the classes that were given up. */
    public Map<String, Failure> broken() {
        return broken;
    }

    /** The methods outside the JDK that a compared test ran on the new side. */
    public Stream<MethodId> methodsRun(String name) {
        return rounds(name, 1).stream()
                .limit(1)
                .flatMap(test -> test.dumps.stream())
                .flatMap(Dumped::methodsRun);
    }

    /** The class through which a test is selected. */
    public String classOf(String name) {
        return Objects.requireNonNull(classes.get(name));
    }

    /** A compared test's work on the old side, 0, or on the new, with or without where it goes. */
    public Work work(String name, int side, boolean detailed) {
        return TestCounts.work(rounds(name, side), detailed, settings.alpha());
    }

    private List<TestCounts> rounds(String name, int side) {
        return Objects.requireNonNull(counts.get(name)).get(side);
    }

    private static Set<String> names(List<Map<String, TestCounts>> both) {
        return both.stream().flatMap(side -> side.keySet().stream()).collect(Collectors.toCollection(TreeSet::new));
    }

    private static List<Map<Integer, Map<String, TestCounts>>> onBoth(
            List<TestForks> sides, Function<TestForks, List<TestForks.Step>> steps, boolean together) {
        return Parallel.map(sides, together ? 2 : 1, side -> side.run(steps.apply(side), false));
    }

    /**
     * A test that has failed on one side may have met the other at a port or a file, or have only just run out of time. So its class runs
     * again, one side at a time.
     */
    private void retryFailures(List<Map<String, TestCounts>> first) {
        Set<String> doubtful = new TreeSet<>();
        Set<String> hung = new TreeSet<>();
        for (String name : names(first)) {
            List<TestCounts> failed = first.stream()
                    .flatMap(side -> Stream.ofNullable(side.get(name)))
                    .filter(test -> test.failure != null)
                    .toList();
            List<Failure> failures = failed.stream()
                    .map(test -> Objects.requireNonNull(test.failure))
                    .toList();
            if (failures.stream().anyMatch(Failure::isTimeout)
                    && (failed.size() > 1 || settings.has(Options.TIMEOUT))) {
                hung.add(name);
            } else if (failed.size() == 1
                    && !failures.get(0).cause().matches(".*(NoSuch(Method|Field)|NoClassDefFound)Error.*")) {
                doubtful.addAll(failed.get(0).classes);
            }
        }
        List<Map<Integer, Map<String, TestCounts>>> again = onBoth(
                sides.stream().map(TestForks::patient).toList(),
                side -> doubtful.stream()
                        .map(name -> new TestForks.Step(0, name, Set.of(), hung))
                        .toList(),
                false);
        for (int side = 0; side < 2; side++) {
            first.get(side)
                    .values()
                    .removeIf(test -> !Collections.disjoint(test.classes, doubtful) && !hung.contains(test.name));
            first.get(side).putAll(again.get(side).getOrDefault(0, Map.of()));
        }
    }

    private void match(String name, @Nullable TestCounts older, @Nullable TestCounts newer) {
        classes.put(
                name,
                Objects.requireNonNull(newer != null ? newer : older)
                        .classes
                        .iterator()
                        .next());
        Failure before = older == null ? null : older.failure;
        Failure after = newer == null ? null : newer.failure;
        if ((after != null && before == null)
                || Stream.of(before, after).anyMatch(each -> each != null && each.kind() == Failure.Kind.ABANDONED)) {
            broken.put(name, after != null ? after : Objects.requireNonNull(before));
        } else if (before != null) {
            leaveOut(
                    name,
                    after == null ? Unmatched.Reason.ADDED : Unmatched.Reason.FAILED,
                    (after == null ? "on the old side " : "on both sides ") + before.cause());
        } else if (older == null || newer == null || older.passed != newer.passed) {
            leaveOut(
                    name,
                    newer == null ? Unmatched.Reason.REMOVED : Unmatched.Reason.ADDED,
                    "its method ran " + Units.count(older == null ? 0 : older.passed, "time") + " on the old side, and "
                            + (newer == null ? 0 : newer.passed) + " on the new");
        } else if (newer.isCounted()) {
            counts.put(name, List.of(List.of(older), List.of(newer)));

            changes.put(name, new TestChange(name, judgeOnce(name), newer.outside(), false));
        }
    }

    private void leaveOut(String name, Unmatched.Reason reason, String detail) {
        unmatched.add(new Unmatched(name, Map.of(), reason, detail));
    }

    /** One count of each side can show that they are the same, since noise would not make them so. */
    private WorkChange judgeOnce(String name) {
        WorkChange rough = criterion.judge(work(name, 0, false), work(name, 1, false), "");
        return rough.seemsMore() || rough.ratio() < 1 / (1 + rough.threshold())
                ? criterion.judge(work(name, 0, true), work(name, 1, true), "")
                : new WorkChange(
                        rough.ratio(),
                        rough.interval(),
                        AllocationChange.Verdict.SAME,
                        rough.threshold(),
                        rough.before(),
                        rough.after(),
                        List.of(),
                        "");
    }

    private static double cost(TestChange test) {
        return Math.max(test.work().before().bytecodes(), test.work().after().bytecodes()) + test.outside();
    }

    private static int roundsOf(TestChange test) {
        return cost(test) > LONG_BYTECODES ? ROUNDS_OF_LONG : ROUNDS;
    }

    /** Those to repeat next: all if the gate depends on their work, and otherwise the best of each cause and what there is time for. */
    private List<TestChange> suspects(boolean firstWave) {
        Set<TestChange.Cause> confirmed = changes.values().stream()
                .filter(test -> test.isConfirmed() && test.isLarge())
                .map(TestChange::cause)
                .collect(Collectors.toSet());
        Collection<List<TestChange>> causes = TestChange.byCause(changes.values().stream()
                .filter(test -> !test.repeated() && !test.work().reason().isEmpty())
                .toList());
        double spare = !firstWave
                ? 0
                : criterion.gates()
                        ? Double.POSITIVE_INFINITY
                        : Math.max(
                                SPARE_BYTECODES,
                                SPARE_SHARE
                                        * changes.values().stream()
                                                .mapToDouble(SuiteComparison::cost)
                                                .sum());
        List<TestChange> chosen = new ArrayList<>();
        for (int rank = 0; rank < causes.stream().mapToInt(List::size).max().orElse(0); rank++) {
            for (List<TestChange> tests : causes) {
                TestChange test = rank < tests.size() ? tests.get(rank) : null;
                if (test != null
                        && (roundsOf(test) * cost(test) <= spare
                                || (rank < PER_CAUSE && test.isLarge() && !confirmed.contains(test.cause())))) {
                    chosen.add(test);
                    spare -= roundsOf(test) * cost(test);
                }
            }
        }
        return chosen;
    }

    private void repeat(List<TestChange> suspects) {
        if (suspects.isEmpty()) {
            return;
        }
        console.status("Repeating " + Units.count(suspects.size(), "test") + " whose work differs");
        List<TestForks.Step> steps = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            Map<String, Set<String>> byClass = new TreeMap<>();
            for (TestChange test : suspects) {
                if (round < roundsOf(test)) {
                    byClass.computeIfAbsent(classOf(test.name()), name -> new TreeSet<>())
                            .add(test.name());
                }
            }
            for (Map.Entry<String, Set<String>> each : byClass.entrySet()) {
                steps.add(new TestForks.Step(round, each.getKey(), each.getValue()));
            }
        }
        List<Map<Integer, Map<String, TestCounts>>> both =
                onBoth(sides, side -> steps, !settings.get(Options.ONE_AT_A_TIME));
        for (TestChange test : suspects) {
            List<List<TestCounts>> again = both.stream()
                    .map(rounds -> IntStream.range(1, roundsOf(test))
                            .boxed()
                            .flatMap(round -> Stream.ofNullable(
                                    rounds.getOrDefault(round, Map.of()).get(test.name())))
                            .filter(TestCounts::isCounted)
                            .toList())
                    .toList();
            boolean whole = again.stream().allMatch(rounds -> rounds.size() == roundsOf(test) - 1);
            // A test that cannot run twice in one JVM is judged by its first count, which gives no verdict.
            if (whole) {
                counts.put(test.name(), again);
            }
            changes.put(
                    test.name(),
                    new TestChange(
                            test.name(),
                            whole
                                    ? judgeRepeats(test.name())
                                    : test.work().withoutVerdict("it did not pass when it was repeated"),
                            rounds(test.name(), 1).get(0).outside(),
                            true));
        }
    }

    private WorkChange judgeRepeats(String name) {
        Work older = work(name, 0, true);
        Work newer = work(name, 1, true);
        boolean steady = Stream.of(older, newer)
                .allMatch(side -> Collections.max(side.forks()) - Collections.min(side.forks())
                        <= STEADY * Math.abs(newer.bytecodes() - older.bytecodes()));
        return criterion.judge(older, newer, steady ? "" : WorkCriterion.UNSTEADY);
    }
}
