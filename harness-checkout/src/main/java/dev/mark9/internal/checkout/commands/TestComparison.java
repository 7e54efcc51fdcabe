package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.judge.schedule.TestChoice;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.Ruling;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.internal.measure.impact.DataChange;
import dev.mark9.internal.measure.impact.ImpactAnalysis;
import dev.mark9.internal.measure.impact.TestImpact;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.tests.InputSearch;
import dev.mark9.internal.measure.tests.PairedTest;
import dev.mark9.internal.measure.tests.SuiteComparison;
import dev.mark9.internal.measure.tests.TestTools;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a project's tests on two sides. Counts show which tests run each subject, the best of those are screened, and the worst of those are timed. */
final class TestComparison {
    /** How often a subject whose tests could not be repeated gets others. */
    private static final int SECOND_CHOICES = 2;

    private final Settings settings;
    private final Console console;
    private final Pipeline timing;
    private final Map<Calibrations.Key, Calibration> calibrated = new HashMap<>();

    /** Prepares a comparison, whose time limit counts from now. */
    TestComparison(Settings settings, Console console) {
        this.settings = settings;
        this.console = console;
        timing = new Pipeline(settings.without(Options.JSON), console.quiet(), calibrated);
    }

    /** Compares the suites of two builds, which are in the same order. */
    RunData run(List<TestSuite> older, List<TestSuite> newer, RunInfo info, Coverage built, DataChange data) {
        try (Workspace workspace = new Workspace();
                ImpactAnalysis analysis = new ImpactAnalysis(settings, workspace, data)) {
            TestTools tools = new TestTools(settings, workspace, console, timing::secondsLeft);
            Map<Integer, TestImpact> changed = new TreeMap<>();
            Set<String> skipped = new LinkedHashSet<>();
            for (int i = 0; i < newer.size(); i++) {
                TestImpact impact = analysis.addOfTests(
                        tools.cases.side("old", older.get(i)),
                        tools.cases.side("new", newer.get(i)),
                        Stream.concat(older.get(i).shipped().stream(), newer.get(i).shipped().stream())
                                .toList());
                if (settings.get(Options.MEASURE_ALL) || !impact.isEmpty() || namesAny(newer.get(i), data.files())) {
                    changed.put(i, impact);
                } else {
                    skipped.add(
                            newer.get(i).module().isEmpty()
                                    ? "the root module"
                                    : newer.get(i).module());
                }
            }
            Coverage limits = new Coverage(
                    List.of(),
                    Stream.concat(
                                    built.notices().stream(),
                                    Stream.of("The tests of " + Differences.some(List.copyOf(skipped))
                                                    + " were not run, since both sides give them the same code.")
                                            .filter(notice -> !skipped.isEmpty()))
                            .toList(),
                    built.unusedModules(),
                    built.baseHasBenchmarks() && !changed.isEmpty());
            CountedTests tests = new CountedTests(
                    settings,
                    analysis.subjects(),
                    tools.cases.differences(older, newer),
                    limits,
                    tools.cases.untimed("", tools.cases.side("", newer.get(0))));
            TestLabels labels = new TestLabels();
            changed.forEach((i, impact) -> {
                tests.suites.add(new SuiteComparison(tools, older.get(i), newer.get(i), impact, labels));
                RunData first = counts(tests, info).unfinished();
                console.measured(() -> first);
            });
            if (skipped.isEmpty() && tests.isEmpty()) {
                throw TestCommands.noTests(settings);
            }
            if (new WorkCriterion(settings).gates()) {
                tests.suites.forEach(SuiteComparison::confirmCounts);
            }
            return settings.get(Options.WORK_ONLY) ? counts(tests, info) : judge(tests, info);
        } finally {
            console.status("");
        }
    }

    private RunData counts(CountedTests tests, RunInfo info) {
        return tests.measure(
                new Pipeline(settings.without(Options.JSON), Console.SILENT, calibrated),
                info,
                List.of(),
                soFar -> List.of());
    }

    /** Whether a module's main code has the name of one of these files in it. */
    private static boolean namesAny(TestSuite suite, Set<Path> files) {
        try (ClassPath path = new ClassPath(suite.project(), Runtime.version())) {
            return !files.isEmpty()
                    && suite.project().stream()
                            .flatMap(entry -> ClassPath.classFiles(entry).stream())
                            .flatMap(name -> path.read(name).stream())
                            .map(bytes -> new String(bytes, StandardCharsets.UTF_8))
                            .anyMatch(code -> files.stream()
                                    .anyMatch(file ->
                                            code.contains(file.getFileName().toString())));
        }
    }

    /** An input that grows worse fails the gate, and then no time is spent on timing tests. */
    private RunData judge(CountedTests tests, RunInfo info) {
        boolean all = settings.get(Options.MEASURE_ALL);
        RunData counted = counts(tests, info);
        InputSearch search = new InputSearch(settings, console);
        console.measured(() ->
                search.addTo(timing.stop().map(tests::complete).orElse(counted)).unfinished());
        search.run(tests.suites.stream().map(SuiteComparison::seeds).toList(), timing::secondsLeft);
        RunData grown = search.addTo(counted);
        if (all) {
            Set<String> labels = tests.tests().map(test -> test.label).collect(Collectors.toSet());
            tests.suites.forEach(suite -> suite.prepare(labels, false));
        } else if (!grown.grown().isEmpty() && Outcome.of(grown, settings).status() == Outcome.REGRESSION) {
            return grown;
        } else {
            screen(tests);
        }
        List<PairedTest> ready = tests.tests().filter(PairedTest::canBeTimed).toList();
        return search.addTo(
                ready.isEmpty()
                        ? counts(tests, info)
                        : tests.measure(timing, info, ready, all ? new Once(ready) : new Worst(ready)));
    }

    /** A test that cannot fail the gate must not stand in for one that can, so those get their turn first. */
    private void screen(CountedTests tests) {
        Predicate<PairedTest> gates = test -> new Thresholds(settings).mayFail(new CaseId(test.label, Map.of(), ""));
        Function<Predicate<PairedTest>, List<TestChoice.Candidate>> candidates = kind -> tests.tests()
                .filter(kind)
                .flatMap(test -> test.candidate().stream())
                .toList();
        Consumer<Set<String>> prepare = chosen -> tests.suites.forEach(suite -> suite.prepare(chosen, true));
        prepare.accept(TestChoice.toScreen(candidates.apply(gates), settings.get(Options.THRESHOLD)));
        for (int more = 0; more <= SECOND_CHOICES; more++) {
            prepare.accept(TestChoice.toCover(
                    candidates.apply(more < SECOND_CHOICES ? gates : gates.negate()),
                    tests.tests()
                            .filter(test -> test.canBeTimed() && test.change().isPresent())
                            .map(PairedTest::timeable)
                            .toList()));
        }
    }

    /** Has all tests timed together. */
    private static final class Once implements Function<RunData, List<String>> {
        private final List<PairedTest> left;

        Once(List<PairedTest> tests) {
            left = new ArrayList<>(tests);
        }

        @Override
        public List<String> apply(RunData soFar) {
            List<String> all = left.stream().map(test -> test.label).toList();
            left.clear();
            return all;
        }
    }

    /** Has one test timed after another, as {@link TestChoice#next} says. Its budget is that of one case. */
    private final class Worst implements Function<RunData, List<String>> {
        private final List<TestChoice.Timeable> timeables;
        private final Set<String> timed = new HashSet<>();
        private final long start = System.nanoTime();

        Worst(List<PairedTest> tests) {
            timeables = tests.stream().map(PairedTest::timeable).toList();
        }

        @Override
        public List<String> apply(RunData soFar) {
            double budget = (double) settings.inCompare().get(Options.MAX_TIME).toNanos();
            List<String> next = TestChoice.next(
                            timeables,
                            timed,
                            new Ruling(soFar, settings).outcomes(),
                            settings.get(Options.THRESHOLD),
                            (double) (System.nanoTime() - start) / budget)
                    .filter(any -> timed.isEmpty() || timing.secondsLeft() > budget / 2e9)
                    .stream()
                    .toList();
            timed.addAll(next);
            next.forEach(label -> console.status("Timing " + Labels.brief(label)));
            return next;
        }
    }
}
