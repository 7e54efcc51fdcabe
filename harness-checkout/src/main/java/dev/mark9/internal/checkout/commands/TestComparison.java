package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.settings.ExplainWith;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.discovery.ClassPathContents;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.TestSuite;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.TestCases;
import dev.mark9.internal.judge.verdict.TestChange;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.profile.Explainer;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.tests.SuiteComparison;
import dev.mark9.internal.measure.tests.TestCounter;
import dev.mark9.result.Verdict;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares a project's tests on two sides. Counts find the causes, and the best test of each large one is timed. */
final class TestComparison {
    /** The most findings of less work that are timed, since each takes up to a minute and none can fail the build. */
    private static final int MAX_GAINS_TIMED = 4;

    private final Settings settings;
    private final Console console;
    private final Workspace workspace;
    private final TestCounter counter;
    private final Pipeline timing;
    private final Map<Calibrations.Key, Calibration> calibrated = new HashMap<>();

    /** Prepares a comparison, whose time limit counts from now. */
    TestComparison(Settings settings, Console console, Workspace workspace) {
        this.settings = settings;
        this.console = console;
        this.workspace = workspace;
        timing = new Pipeline(settings.without(Options.JSON), console.quiet(), calibrated);
        counter = new TestCounter(settings, workspace, console, timing::secondsLeft);
    }

    /**
     * Compares the suites of two builds, which are in the same order.
     *
     * @param data the changed files that code may read by their paths
     */
    RunData run(List<TestSuite> older, List<TestSuite> newer, RunInfo info, Coverage built, Set<Path> data) {
        TestCases cases = counter.cases();
        List<Integer> changed = IntStream.range(0, newer.size())
                .boxed()
                .filter(i -> settings.get(Options.MEASURE_ALL)
                        || !cases.differences(older.subList(i, i + 1), newer.subList(i, i + 1))
                                .isNone()
                        || namesAny(newer.get(i), data))
                .toList();
        List<String> skipped = IntStream.range(0, newer.size())
                .filter(i -> !changed.contains(i))
                .mapToObj(i -> newer.get(i).module())
                .map(module -> module.isEmpty() ? "the root module" : module)
                .toList();
        Coverage limits = new Coverage(
                List.of(),
                Stream.concat(
                                built.notices().stream(),
                                Stream.of("The tests of " + Differences.some(skipped)
                                                + " were not run, since both sides give them the same code.")
                                        .filter(notice -> !skipped.isEmpty()))
                        .toList(),
                built.unusedModules(),
                built.baseHasBenchmarks() && !changed.isEmpty());
        try (CountedTests tests = new CountedTests(
                cases, settings, workspace, cases.differences(older, newer), limits, cases.side("", newer.get(0)))) {
            for (int i : changed) {
                SuiteComparison counted = counter.compare(older.get(i), newer.get(i));
                tests.add(older.get(i), newer.get(i), counted);
                RunData first = tests.measure(
                                new Pipeline(settings.without(Options.JSON), Console.SILENT, calibrated),
                                info,
                                List.of())
                        .unfinished();
                console.measured(() -> first);
                counted.confirm();
            }
            if (skipped.isEmpty() && tests.isEmpty()) {
                throw TestCommands.noTests(settings);
            }
            List<Finding> found = TestChange.findings(tests.changes());
            Map<String, String> chosen = chooseForTiming(found, tests);
            List<Finding> planned = found.stream()
                    .map(finding -> finding.timed(null, chosen.getOrDefault(finding.benchmark(), "")))
                    .toList();
            RunData counts = tests.measure(
                            new Pipeline(settings.without(Options.JSON), Console.SILENT, calibrated), info, List.of())
                    .withFindings(planned);
            List<String> toTime = chosen.keySet().stream()
                    .filter(name -> "".equals(chosen.get(name)))
                    .toList();
            if (toTime.isEmpty()) {
                return counts;
            }
            console.measured(() -> timing.stop()
                    .map(run -> withTimes(counts, run, planned))
                    .orElse(counts)
                    .unfinished());
            RunData timed = tests.measure(timing, info, toTime);
            List<Finding> findings = planned.stream()
                    .map(finding -> toTime.contains(finding.benchmark()) ? conclude(finding, timed, tests) : finding)
                    .toList();
            console.status("");
            return withTimes(counts, timed, findings);
        }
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

    /** The tests that deserve timing, each with why it does not get it, or with an empty text. */
    private Map<String, String> chooseForTiming(List<Finding> findings, CountedTests tests) {
        Map<String, String> chosen = new LinkedHashMap<>();
        if (settings.get(Options.WORK_ONLY)) {
            return chosen;
        } else if (settings.get(Options.MEASURE_ALL)) {
            tests.changes().forEach(change -> chosen.put(change.name(), ""));
            return chosen;
        }
        for (Finding finding : findings.stream().filter(Finding::large).toList()) {
            String name = finding.benchmark();
            chosen.put(
                    name,
                    tests.change(name).visibility() < new Thresholds(settings).of(new CaseId(name, Map.of(), "")) / 2
                            ? "it is too small a part of all that this test does"
                            : !finding.more() && Collections.frequency(chosen.values(), "") >= MAX_GAINS_TIMED
                                    ? "it is less work, and not among the first " + MAX_GAINS_TIMED + " findings"
                                    : "");
        }
        return chosen;
    }

    /** A finding that was to be timed, with how that went. */
    private Finding conclude(Finding finding, RunData timed, CountedTests tests) {
        String name = finding.benchmark();
        if (timed.comparisons().stream().noneMatch(each -> each.benchmark().equals(name) && each.pairs() > 0)) {
            return finding.timed(
                    null,
                    timed.results().stream()
                            .filter(result -> result.benchmark().equals(name))
                            .flatMap(result -> Stream.ofNullable(result.failure()))
                            .map(failure -> "when it ran many times in one JVM, " + failure.cause())
                            .findFirst()
                            .orElse("the --time-limit was reached"));
        } else if (settings.get(Options.EXPLAIN) == ExplainWith.NONE || timing.secondsLeft() < 0) {
            return finding;
        }
        console.status("Profiling " + name);
        Map<String, Boolean> ofProject = new HashMap<>();
        TestSuite suite = tests.suiteOf(name);
        Stream.concat(suite.testCode().stream(), suite.project().stream())
                .forEach(entry -> ClassPath.classFiles(entry)
                        .forEach(file -> ofProject.putIfAbsent(
                                ClassPathContents.describe(file),
                                suite.project().contains(entry))));
        ComparisonGroup group = tests.group(name);
        OptionalDouble share = new Explainer(
                        settings,
                        workspace,
                        new Calibrations(
                                Plan.of(List.of(group)), settings, Launcher.of(settings, workspace), calibrated),
                        console)
                .share(group.cases().get(1), type -> Optional.ofNullable(ofProject.get(type)));
        return finding.timed(share.isPresent() ? share.getAsDouble() : null, "");
    }

    /** The timed result, with the verdicts on work that the timing was not given, and the slower findings first. */
    private static RunData withTimes(RunData counts, RunData timed, List<Finding> findings) {
        Map<String, ComparisonData> times = timed.comparisons().stream()
                .filter(each -> each.pairs() > 0)
                .collect(Collectors.toMap(ComparisonData::benchmark, each -> each));
        return timed.withComparisons(counts.comparisons().stream()
                        .map(each -> times.getOrDefault(each.benchmark(), each)
                                .counted(each.details().work(), ""))
                        .toList())
                .withFindings(findings.stream()
                        .sorted(Comparator.comparing(finding -> !times.containsKey(finding.benchmark())
                                || times.get(finding.benchmark()).verdict() != Verdict.SLOWER))
                        .toList());
    }
}
