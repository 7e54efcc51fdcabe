package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.fork.platform.TestProtocol;
import dev.mark9.internal.fork.platform.Way;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.internal.measure.count.Dumped;
import dev.mark9.internal.measure.impact.TestImpact;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One suite on both sides. All its tests are counted on the new side, and on the old those that the change touches. */
public final class SuiteComparison {
    /** A test whose work is to be judged runs so many times in a fresh JVM, and the first does not count. Others, and long ones, run fewer. */
    private static final int ROUNDS = 5;

    private static final int FEWER_ROUNDS = 3;

    /** What a JVM throws when a test names something that the old side lacks. */
    private static final Pattern UNLINKED = Pattern.compile("(NoSuch(Method|Field)|NoClassDefFound)Error");

    final TestImpact impact;
    final WorkCriterion criterion;
    /** The subjects that the project's initialisers have run. */
    final Set<Integer> initialised;

    private final TestTools tools;
    private final TestSides sides;
    private final List<Side> forks;
    private final UnaryOperator<String> labels;

    /** The subjects that have been read and that no test shows, such as resources. Any test may feel them. */
    private final Set<Integer> everywhere;

    /** Those of them that are in classes which could not be given counters. */
    private final Set<Integer> unseen;

    private final List<PairedTest> tests = new ArrayList<>();
    private final List<String> untouched = new ArrayList<>();
    private final List<String> failing = new ArrayList<>();
    private final List<Unmatched> oneSided = new ArrayList<>();

    /** Counts. The last argument gives what a test is called in results. */
    public SuiteComparison(
            TestTools tools, TestSuite older, TestSuite newer, TestImpact impact, UnaryOperator<String> labels) {
        this.tools = tools;
        this.impact = impact;
        this.labels = labels;
        criterion = new WorkCriterion(tools.settings);
        sides = new TestSides(Stream.of(older, newer)
                .map(suite -> new TestSide(suite, tools, impact.libraryClasses()))
                .toList());
        forks = List.of(sides.all.get(0).side("old"), sides.all.get(1).side("new"));
        tools.console.status("Counting the tests' work");
        Answers ofNew = new TestForks(sides.all.get(1), TestForks.bound(!criterion.gates()), impact::watch)
                .run(sides.all.get(1).wholeSuite(TestProtocol.COUNT));
        Map<String, TestCounts> after = ofNew.round(0);
        after.values().removeIf(test -> test.failure == null && test.passed == 0);
        Map<String, Set<Integer>> touched = new HashMap<>();
        after.forEach((name, test) -> touched.put(name, impact.touchedBy(test.methodsRun())));
        initialised = impact.methodsAmong(
                ofNew.initialisers.stream().flatMap(each -> each.counts().methodsRun()));
        for (Answers.Initialised each : ofNew.initialisers) {
            Set<Integer> subjects = impact.methodsAmong(each.counts().methodsRun());
            after.values().stream()
                    .filter(test -> test.name.equals(each.test())
                            || (each.test().endsWith(TestProtocol.SETUP) && test.classes.contains(each.className())))
                    .forEach(test -> touched.merge(
                            test.name,
                            subjects,
                            (own, more) ->
                                    Stream.concat(own.stream(), more.stream()).collect(Collectors.toSet())));
        }
        everywhere = impact.read();
        after.values().forEach(test -> everywhere.removeAll(impact.touchedBy(test.methodsRun())));
        unseen = impact.inClasses(
                after.values().stream().flatMap(test -> test.dumps.stream()).flatMap(Dumped::classesUncounted));
        everywhere.addAll(unseen);
        Map<Boolean, List<TestCounts>> wanted = after.values().stream()
                .collect(Collectors.partitioningBy(test -> test.failure != null
                        || tools.settings.get(Options.MEASURE_ALL)
                        || !touched.getOrDefault(test.name, Set.of()).isEmpty()
                        || !unseen.isEmpty()
                        || (!everywhere.isEmpty() && test.bytecodes() > 0)));
        wanted.getOrDefault(false, List.of()).forEach(test -> untouched.add(labels.apply(test.name)));
        List<TestCounts> both = wanted.getOrDefault(true, List.of());
        tools.console.status("Counting " + Units.count(both.size(), "test") + " on the old side");
        Answers ofOld = count(0, Step.counting(0, both.stream()));
        Map<String, TestCounts> before = ofOld.round(0);
        retry(both, before, after);
        both.forEach(test -> match(before, after.getOrDefault(test.name, test)));
        tests.addAll(new TestStartups(sides, this).find(ofOld, ofNew));
    }

    private Answers count(int side, List<Step> steps) {
        return new TestForks(sides.all.get(side), TestForks.bound(!criterion.gates()), List::of).run(steps);
    }

    /** A test that has failed on one side alone may be flaky, or may need the tests before it. So its class runs again on each. */
    private void retry(List<TestCounts> tests, Map<String, TestCounts> before, Map<String, TestCounts> after) {
        List<TestCounts> doubtful = tests.stream()
                .filter(newer -> {
                    TestCounts older = counterpart(before, newer);
                    Failure failure = older.failure != null ? older.failure : newer.failure;
                    return (older.failure == null) != (newer.failure == null)
                            && failure != null
                            && failure.kind() == Failure.Kind.ERROR
                            && !(older.failure != null
                                    && UNLINKED.matcher(failure.cause()).find());
                })
                .toList();
        for (int side = 0; side < 2; side++) {
            Map<String, TestCounts> known = side == 0 ? before : after;
            Map<String, TestCounts> again =
                    count(side, Step.countingClasses(0, doubtful.stream())).round(0);
            doubtful.forEach(test -> known.put(test.name, counterpart(again, test)));
        }
    }

    /** A test that has not run has failed if its class has. */
    private static TestCounts counterpart(Map<String, TestCounts> side, TestCounts test) {
        TestCounts absent = new TestCounts(test.name);
        absent.classes.addAll(test.classes);
        absent.failure = Optional.ofNullable(side.get(TestProtocol.setUpOf(test.className())))
                .map(setUp -> setUp.failure)
                .orElse(null);
        return side.getOrDefault(test.name, absent);
    }

    Map<Integer, Double> shares(TestCounts test) {
        Map<Integer, Double> shares = impact.shares(test.ownBytecodes());
        everywhere.forEach(subject -> shares.put(subject, 0.0));
        return shares;
    }

    private void match(Map<String, TestCounts> before, TestCounts newer) {
        TestCounts older = counterpart(before, newer);
        String label = labels.apply(newer.name);
        PairedTest test = new PairedTest(label, newer, shares(newer), this);
        if (older.isCounted() && newer.isCounted() && older.passed == newer.passed) {
            test.countedOnce(older, newer);
            test.whyNot = impact.whyUncounted(Stream.of(older, newer)
                            .flatMap(each -> each.dumps.stream())
                            .flatMap(Dumped::methodsUncounted))
                    .orElse(unseen.isEmpty() ? "" : "a changed class could not be given counters");
            tests.add(test);
        } else if (newer.failure != null || older.isTooSlow()) {
            addFailed(test, older, newer);
        } else if (newer.isCounted() || older.isCounted()) {
            oneSided.add(new Unmatched(
                    label,
                    Map.of(),
                    newer.passed == 0 ? Unmatched.Reason.REMOVED : Unmatched.Reason.ADDED,
                    older.failure != null
                            ? "on the old side " + older.failure.cause()
                            : "its method ran " + Units.count(older.passed, "time") + " on the old side, and "
                                    + newer.passed + " on the new"));
        }
    }

    /** One that is only too slow for counting can still be timed. Nobody knows what its second run would do, so that is in fresh JVMs. */
    private void addFailed(PairedTest test, TestCounts older, TestCounts newer) {
        Failure failure = Objects.requireNonNull(newer.failure != null ? newer.failure : older.failure);
        boolean slow = Stream.of(older, newer).allMatch(side -> side.failure == null || side.isTooSlow())
                && !newer.name.endsWith(TestProtocol.SETUP);
        if (slow) {
            test.timing = Timing.whole(Way.ONCE);
        }
        if (slow && older.failure == null) {
            test.outrun = Math.max(1, (double) TestForks.MOST_WORK / (older.bytecodes() + 1));
        }
        boolean byChange =
                older.failure == null && (!slow || criterion.gates() || newer.dumps.isEmpty() || test.outrun > 2);
        test.broken = byChange || failure.kind() == Failure.Kind.ABANDONED ? failure : null;
        test.whyNot = (older.failure == null ? "" : newer.failure == null ? "on the old side " : "on both sides ")
                + failure.cause();
        impact.reachedBy(newer.className(), newer.name).forEach(subject -> test.shares.putIfAbsent(subject, 0.0));
        if (test.broken != null && test.shares.isEmpty()) {
            impact.all().forEach(subject -> test.shares.put(subject, 0.0));
        }
        if (test.broken != null || !test.shares.isEmpty()) {
            tests.add(test);
        } else if (!slow || newer.dumps.isEmpty()) {
            failing.add(test.label);
        } else {
            untouched.add(test.label);
        }
    }

    /** Those that the change touches, and that both sides have. */
    public List<PairedTest> tests() {
        return tests;
    }

    /** Those that run nothing which has changed. */
    public List<String> untouched() {
        return untouched;
    }

    /** Those that fail or time out whatever the change, and that are not known to reach it. */
    public List<String> failing() {
        return failing;
    }

    public List<Unmatched> oneSided() {
        return oneSided;
    }

    /** The tests to grow, of those that can fail the gate. Those in which the change has the largest share come first. */
    public InputSearch.Seeds seeds() {
        Thresholds thresholds = new Thresholds(tools.settings);
        Map<TestCounts, String> seeds = new LinkedHashMap<>();
        tests.stream()
                .filter(test -> test.change != null
                        && test.startup == null
                        && !test.firstShares.isEmpty()
                        && !thresholds.isReportOnly(new CaseId(test.label, Map.of(), "")))
                .sorted(Comparator.comparingDouble(
                                (PairedTest test) -> -Math.rint(Math.log(Collections.max(test.firstShares.values()))))
                        .thenComparing(test -> test.label))
                .forEach(test -> seeds.put(test.first, test.label));
        return new InputSearch.Seeds(sides.all, seeds, impact.changedMethods());
    }

    /** Repeats the tests whose counts differ, so that their work can be judged. */
    public void confirmCounts() {
        repeat(
                tests.stream()
                        .filter(test -> test.change != null
                                && !test.change.work().reason().isEmpty())
                        .toList(),
                true);
    }

    /** Finds out how those of some tests that are its own can be timed, and with {@code screen} has a first look at their times, and at those of the tests that were too slow for counting. */
    public void prepare(Set<String> chosen, boolean screen) {
        List<PairedTest> own = tests.stream()
                .filter(test -> !test.tried
                        && (test.change != null
                                ? chosen.contains(test.label)
                                : test.timing != null && test.broken == null))
                .toList();
        own.forEach(test -> test.tried = true);
        repeat(own.stream().filter(test -> test.timing == null).toList(), false);
        List<PairedTest> screened = own.stream()
                .filter(test -> screen && test.timing != null && test.timing.way() != Way.FRESH)
                .toList();
        if (!screened.isEmpty()) {
            tools.console.status("Screening " + Units.count(screened.size(), "test"));
            Screening.screen(sides, screened);
        }
    }

    private void repeat(List<PairedTest> some, boolean judged) {
        if (some.isEmpty()) {
            return;
        }
        tools.console.status("Repeating " + Units.count(some.size(), "test"));
        Map<TestCounts, Integer> rounds = new LinkedHashMap<>();
        some.forEach(
                test -> rounds.put(test.first, judged && test.cost() < Repeats.LONG_BYTECODES ? ROUNDS : FEWER_ROUNDS));
        Map<String, Repeats.Repeated> repeated = new Repeats(
                        sides, !tools.settings.get(Options.WORK_ONLY), test -> impact.methodsAmong(test.methodsRun()))
                .of(rounds, judged ? FEWER_ROUNDS - 1 : 1);
        some.forEach(test -> test.repeated(Objects.requireNonNull(repeated.get(test.first.name))));
    }

    ComparisonGroup group(PairedTest test, @Nullable Timing timing) {
        return new ComparisonGroup(IntStream.range(0, 2)
                .mapToObj(side -> timing == null
                        ? tools.cases.untimed(test.label, forks.get(side))
                        : sides.all.get(side).asCase(test.label, forks.get(side), test.first, timing))
                .toList());
    }
}
