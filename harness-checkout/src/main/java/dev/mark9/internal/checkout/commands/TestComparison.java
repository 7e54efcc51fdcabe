package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.commands.app.Measurement;
import dev.mark9.internal.commands.app.Survey;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.ExplainWith;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.TestCases;
import dev.mark9.internal.judge.verdict.TestChange;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.measure.count.SuiteComparison;
import dev.mark9.internal.measure.count.TestCounter;
import dev.mark9.internal.measure.impact.ChangedFiles;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.profile.Explainer;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a project's tests on two sides. Counts find the causes, and the best test of each large one is timed. */
final class TestComparison {
    /** The most findings that are timed, since each takes up to a minute. */
    private static final int MAX_TIMED = 4;

    /** A result file keeps the methods that have this share of a finding's work. */
    private static final double KEPT = 0.01;

    private final Settings settings;
    private final Console console;
    private final Workspace workspace;
    private final TestCounter counter;
    private final Measurement timing;
    private final Map<Calibrations.Key, Calibration> calibrated = new HashMap<>();
    private final Map<String, Pair> modules = new TreeMap<>();
    private final List<Unmatched> unmatched = new ArrayList<>();
    private final List<CaseData> broken = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();

    /** The two sides of the module that a compared test is in. */
    private record Pair(TestSuite older, TestSuite newer, SuiteComparison counted) {
        TestChange change(String name) {
            return Objects.requireNonNull(counted.changes().get(name));
        }
    }

    /** Prepares a comparison, whose time limit counts from now. */
    TestComparison(Settings settings, Console console, Workspace workspace) {
        this.settings = settings;
        this.console = console;
        this.workspace = workspace;
        timing = new Measurement(settings.without(Options.JSON), console.quiet(), calibrated);
        counter = new TestCounter(settings, workspace, console, timing::secondsLeft);
    }

    /** Compares the suites of two builds, which are in the same order. */
    RunData run(List<TestSuite> older, List<TestSuite> newer, RunInfo info, Coverage built) {
        List<Coverage.Method> changed = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (int i = 0; i < newer.size(); i++) {
            if (counter.cases()
                            .differences(older.subList(i, i + 1), newer.subList(i, i + 1))
                            .isNone()
                    && !settings.get(Options.MEASURE_ALL)) {
                skipped.add(
                        newer.get(i).module().isEmpty()
                                ? "the root module"
                                : newer.get(i).module());
            } else {
                changed.addAll(count(older.get(i), newer.get(i)));
            }
        }
        if (!skipped.isEmpty()) {
            notices.add("The tests of " + Differences.some(skipped)
                    + " were not run, since both sides give them the same code.");
        } else if (modules.isEmpty() && unmatched.isEmpty()) {
            throw TestCommands.noTests(settings);
        }
        List<Finding> found = TestChange.findings(
                modules.keySet().stream().map(name -> module(name).change(name)).toList());
        Map<String, String> chosen = chooseForTiming(found);
        Plan plan = Plan.of(chosen.keySet().stream()
                .filter(name -> "".equals(chosen.get(name)))
                .map(this::group)
                .toList());
        Optional<RunData> timed = plan.groups().isEmpty()
                ? Optional.empty()
                : Optional.of(timing.run(plan, info, unused -> survey(plan)));
        List<Finding> findings = found.stream()
                .map(finding -> conclude(finding, chosen.getOrDefault(finding.benchmark(), ""), timed, plan))
                .toList();
        console.status("");
        Coverage coverage = new Coverage(
                        List.of(),
                        Stream.concat(built.notices().stream(), notices.stream())
                                .toList(),
                        built.unusedModules(),
                        built.baseHasBenchmarks() && skipped.size() < newer.size())
                .with(changed);
        return result(info, findings, timed, coverage, older, newer);
    }

    private Pair module(String test) {
        return Objects.requireNonNull(modules.get(test));
    }

    /** Counts one module, and gives the changed methods of the project that its tests could have run. */
    private List<Coverage.Method> count(TestSuite older, TestSuite newer) {
        SuiteComparison counted = counter.compare(older, newer);
        Pair module = new Pair(older, newer, counted);
        for (String name : counted.changes().keySet()) {
            // Of two modules' tests with one name, the one that changed more stands for both.
            modules.merge(
                    name,
                    module,
                    (first, again) ->
                            first.change(name).visibility() < again.change(name).visibility() ? again : first);
        }
        unmatched.addAll(counted.unmatched());
        counted.broken()
                .forEach((name, failure) ->
                        broken.add(CaseData.failed(TestCommands.info(name, "new"), failure, 0, List.of())));
        Function<TestSuite, Side> main =
                suite -> new Side("", suite.project(), TestCases.java(settings), List.of(), List.of(), List.of());
        Map<String, Boolean> run = new TreeMap<>();
        try (ChangedFiles files = new ChangedFiles(main.apply(older), main.apply(newer), List.of())) {
            files.methods()
                    .forEach(method ->
                            run.merge(method.name(), counted.methodsRun().contains(method), Boolean::logicalAnd));
        }
        return run.entrySet().stream()
                .map(each -> new Coverage.Method(each.getKey(), each.getValue()))
                .toList();
    }

    /** The tests that deserve timing, each with why it does not get it, or with an empty text. */
    private Map<String, String> chooseForTiming(List<Finding> findings) {
        Map<String, String> chosen = new LinkedHashMap<>();
        if (settings.get(Options.WORK_ONLY)) {
            return chosen;
        } else if (settings.get(Options.MEASURE_ALL)) {
            modules.keySet().forEach(name -> chosen.put(name, ""));
            return chosen;
        }
        for (Finding finding : findings.stream().filter(Finding::large).toList()) {
            String name = finding.benchmark();
            chosen.put(
                    name,
                    module(name).change(name).visibility()
                                    < new Thresholds(settings).of(new CaseId(name, Map.of(), "")) / 2
                            ? "it is too small a part of all that this test does"
                            : Collections.frequency(chosen.values(), "") == MAX_TIMED
                                    ? "only the first " + MAX_TIMED + " findings are"
                                    : "");
        }
        return chosen;
    }

    private ComparisonGroup group(String name) {
        Pair module = module(name);
        TestCases cases = counter.cases();
        String className = module.counted.classOf(name);
        return new ComparisonGroup(List.of(
                cases.of(name, className, cases.side("old", module.older)),
                cases.of(name, className, cases.side("new", module.newer))));
    }

    /** More work makes a test a suspect. It does not keep its timing going, as it would a benchmark's. */
    private Survey survey(Plan plan) {
        return new Survey(
                List.of(),
                plan.groups().stream()
                        .map(ComparisonGroup::key)
                        .map(key -> new Counted(
                                key,
                                work(key.benchmark(), 0, true),
                                work(key.benchmark(), 1, true),
                                module(key.benchmark())
                                        .change(key.benchmark())
                                        .work()
                                        .withoutVerdict("much of the test is not the project's"),
                                "",
                                0))
                        .toList(),
                List.of());
    }

    private Work work(String name, int side, boolean detailed) {
        return module(name).counted.work(name, side, detailed).pruned(KEPT);
    }

    /** A finding with how its timing went. */
    private Finding conclude(Finding finding, String whyNot, Optional<RunData> timed, Plan plan) {
        String name = finding.benchmark();
        Optional<ComparisonGroup> group = plan.groups().stream()
                .filter(each -> each.key().benchmark().equals(name))
                .findFirst();
        if (group.isEmpty() || timed.isEmpty()) {
            return finding.timed(null, whyNot);
        } else if (timed.get().comparisons().stream()
                .noneMatch(each -> each.benchmark().equals(name))) {
            return finding.timed(
                    null,
                    timed.get().results().stream()
                            .filter(result -> result.benchmark().equals(name))
                            .flatMap(result -> Stream.ofNullable(result.failure()))
                            .map(failure -> "when it ran many times in one JVM, "
                                    + failure.cause().replaceFirst("^the benchmark", "it"))
                            .findFirst()
                            .orElse("the --time-limit was reached"));
        } else if (settings.get(Options.EXPLAIN) == ExplainWith.NONE || timing.secondsLeft() < 0) {
            return finding;
        }
        console.status("Profiling " + name);
        Map<String, Boolean> ofProject = new HashMap<>();
        TestSuite suite = module(name).newer;
        Stream.concat(suite.testCode().stream(), suite.project().stream())
                .forEach(entry -> ClassPath.classFiles(entry)
                        .forEach(file -> ofProject.putIfAbsent(
                                ClassPathContents.describe(file),
                                suite.project().contains(entry))));
        OptionalDouble share = new Explainer(
                        settings,
                        workspace,
                        new Calibrations(plan, settings, Launcher.of(settings, workspace), calibrated),
                        console)
                .share(group.get().cases().get(1), type -> Optional.ofNullable(ofProject.get(type)));
        return finding.timed(share.isPresent() ? share.getAsDouble() : null, "");
    }

    private RunData result(
            RunInfo info,
            List<Finding> findings,
            Optional<RunData> timed,
            Coverage coverage,
            List<TestSuite> older,
            List<TestSuite> newer) {
        Map<String, ComparisonData> times = timed.stream()
                .flatMap(run -> run.comparisons().stream())
                .collect(Collectors.toMap(ComparisonData::benchmark, each -> each));
        List<String> best = findings.stream().map(Finding::benchmark).toList();
        List<CaseData> results = new ArrayList<>(broken);
        // More work whose timing broke down has not been cleared.
        timed.stream()
                .flatMap(run -> run.results().stream())
                .filter(result -> !result.ok()
                        && module(result.benchmark())
                                        .change(result.benchmark())
                                        .work()
                                        .ratio()
                                > 1)
                .forEach(results::add);
        List<ComparisonData> comparisons = new ArrayList<>();
        for (String name : Stream.concat(best.stream(), modules.keySet().stream())
                .distinct()
                .toList()) {
            if (times.containsKey(name)) {
                comparisons.add(
                        times.get(name).counted(module(name).change(name).work(), ""));
                timed.orElseThrow().results().stream()
                        .filter(result -> result.benchmark().equals(name))
                        .forEach(results::add);
            } else {
                comparisons.add(ComparisonData.ofUntimed(
                        new CaseId(name, Map.of(), ""),
                        module(name).change(name).work()));
                results.add(CaseData.counted(TestCommands.info(name, "old"), work(name, 0, best.contains(name)), 0));
                results.add(CaseData.counted(TestCommands.info(name, "new"), work(name, 1, best.contains(name)), 0));
            }
        }
        List<Environment> environments = timed.map(RunData::environments)
                .orElseGet(() ->
                        List.of(TestCommands.environment(counter.cases().side("", newer.get(0)), settings, workspace)));
        return new RunData(
                RunData.FORMAT_VERSION,
                info,
                timed.map(RunData::complete).orElse(true),
                environments.get(0),
                environments,
                settings.describe(Command.COMPARE),
                results,
                comparisons,
                unmatched,
                counter.cases().differences(older, newer).lines(),
                coverage,
                findings.stream()
                        .sorted(Comparator.comparing(finding -> !times.containsKey(finding.benchmark())
                                || times.get(finding.benchmark()).verdict() != Verdict.SLOWER))
                        .toList());
    }
}
