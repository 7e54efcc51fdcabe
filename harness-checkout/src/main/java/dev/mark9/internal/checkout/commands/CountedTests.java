package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.TestCases;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.judge.verdict.TestChange;
import dev.mark9.internal.measure.impact.DataChange;
import dev.mark9.internal.measure.impact.ImpactAnalysis;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.tests.SuiteComparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tests of the modules that have been counted on both sides, as cases of a comparison. */
final class CountedTests implements AutoCloseable {
    /** A result file keeps the methods that have this share of a finding's work. */
    private static final double KEPT = 0.01;

    private final TestCases cases;
    private final ImpactAnalysis analysis;
    private final Differences differences;
    private final Coverage limits;
    private final Side anySide;

    /** The module of each test that has counts, or that has failed. */
    private final Map<String, Sides> modules = new TreeMap<>();

    private final List<Unmatched> oneSided = new ArrayList<>();
    private final Map<String, String> failedOnBoth = new HashMap<>();
    private final Map<String, Impact> impacts = new HashMap<>();

    private record Sides(TestSuite suite, Side older, Side newer, SuiteComparison counted) {}

    /** The last argument is a side on which to learn about the machine, even if no test is run. */
    CountedTests(
            TestCases cases,
            Settings settings,
            Workspace workspace,
            Differences differences,
            Coverage limits,
            Side anySide) {
        this.cases = cases;
        this.differences = differences;
        this.limits = limits;
        this.anySide = anySide;
        analysis = new ImpactAnalysis(settings, workspace, DataChange.NONE);
    }

    void add(TestSuite older, TestSuite newer, SuiteComparison counted) {
        Sides module = new Sides(newer, cases.side("old", older), cases.side("new", newer), counted);
        analysis.addOfTests(module.older, module.newer, older.testCode(), newer.testCode());
        // Of two modules' tests with one name, the one that changed more stands for both.
        counted.changes()
                .forEach((name, change) -> modules.merge(
                        name,
                        module,
                        (first, again) -> first.counted.changes().containsKey(name)
                                        && change(name).visibility() < change.visibility()
                                ? again
                                : first));
        counted.broken().keySet().forEach(name -> modules.put(name, module));
        for (Unmatched test : counted.unmatched()) {
            if (test.reason() != Unmatched.Reason.FAILED) {
                oneSided.add(test);
            } else if (modules.putIfAbsent(test.benchmark(), module) == null) {
                failedOnBoth.put(test.benchmark(), test.detail());
            }
        }
    }

    boolean isEmpty() {
        return modules.isEmpty() && oneSided.isEmpty();
    }

    private Sides module(String test) {
        return Objects.requireNonNull(modules.get(test));
    }

    TestSuite suiteOf(String test) {
        return module(test).suite;
    }

    TestChange change(String test) {
        return Objects.requireNonNull(module(test).counted.changes().get(test));
    }

    private boolean isCompared(String test) {
        return module(test).counted.changes().containsKey(test);
    }

    List<TestChange> changes() {
        return modules.keySet().stream()
                .filter(this::isCompared)
                .map(this::change)
                .toList();
    }

    ComparisonGroup group(String test) {
        Sides module = module(test);
        return new ComparisonGroup(Stream.of(module.older, module.newer)
                .map(side -> cases.of(test, module.counted.classOf(test), side))
                .toList());
    }

    /** The result of the tests as they are known now, once these have been timed. Those that show a finding best come first. */
    RunData measure(Pipeline pipeline, RunInfo info, List<String> toTime) {
        List<String> best =
                TestChange.findings(changes()).stream().map(Finding::benchmark).toList();
        List<String> names = Stream.concat(best.stream(), modules.keySet().stream())
                .distinct()
                .toList();
        Set<String> timed = Set.copyOf(toTime);
        Plan plan = new Plan(
                names.stream().map(this::group).toList(),
                names.isEmpty() ? List.of(new ComparisonGroup(List.of(cases.of("", "", anySide)))) : List.of(),
                List.of(),
                List.of(),
                Map.of(),
                new Differences(differences.lines(), List.of(), name -> false),
                limits,
                List.of());
        List<Event.Surveyed> counts = IntStream.range(0, names.size())
                .mapToObj(i -> surveyed(
                        i,
                        names.get(i),
                        best.contains(names.get(i)) || timed.contains(names.get(i)),
                        timed.contains(names.get(i))))
                .toList();
        return pipeline.run(
                plan,
                info,
                new Pipeline.Precounted(
                        analysis.subjects(),
                        counts,
                        IntStream.range(0, names.size())
                                .filter(i -> timed.contains(names.get(i)))
                                .boxed()
                                .toList(),
                        List.copyOf(oneSided)));
    }

    private Event.Surveyed surveyed(int group, String test, boolean detailed, boolean timed) {
        Sides module = module(test);
        CaseId id = new CaseId(test, Map.of(), "");
        Impact impact = impacts.computeIfAbsent(
                test,
                name -> isCompared(test)
                        ? analysis.ofTest(id, module.older, module.newer, module.counted.methodsRun(test))
                        : analysis.ofFailedTest(id, module.counted.classOf(test), module.older, module.newer));
        if (!isCompared(test)) {
            Failure failure = module.counted.broken().get(test);
            return new Event.Surveyed(
                    group,
                    impact,
                    failure == null
                            ? Counted.not(id, Objects.requireNonNull(failedOnBoth.get(test)), 0, null)
                            : Counted.not(id, failure.cause(), 0, new Counted.Failed(1, failure, false)));
        }
        TestChange change = change(test);
        return new Event.Surveyed(
                group,
                // More work that was to be timed is a sign of a regression until it has been.
                impact.withGrowth(
                        timed && change.cause().more() && change.isLarge()
                                ? change.work().ratio()
                                : 0),
                new Counted(
                        id,
                        module.counted.work(test, 0, detailed).pruned(KEPT),
                        module.counted.work(test, 1, detailed).pruned(KEPT),
                        // More work makes a test a suspect. It does not keep its timing going, as it would a
                        // benchmark's.
                        timed ? change.work().withoutVerdict("much of the test is not the project's") : change.work(),
                        0));
    }

    @Override
    public void close() {
        analysis.close();
    }
}
