package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Event;
import dev.mark9.internal.judge.verdict.TestChange;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.measure.tests.PairedTest;
import dev.mark9.internal.measure.tests.SuiteComparison;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The suites that have been counted on both sides, as the cases of a comparison. */
final class CountedTests {
    final List<SuiteComparison> suites = new ArrayList<>();
    private final Settings settings;
    private final List<Subject> subjects;
    private final Differences differences;
    private final Coverage limits;

    /** A case by which to learn about the machine, even if no test is run. */
    private final Case anyCase;

    CountedTests(Settings settings, List<Subject> subjects, Differences differences, Coverage limits, Case anyCase) {
        this.settings = settings;
        this.subjects = subjects;
        this.differences = differences;
        this.limits = limits;
        this.anyCase = anyCase;
    }

    Stream<PairedTest> tests() {
        return suites.stream().flatMap(suite -> suite.tests().stream());
    }

    boolean isEmpty() {
        return suites.stream()
                .allMatch(suite -> Stream.of(suite.tests(), suite.untouched(), suite.failing(), suite.oneSided())
                        .allMatch(List::isEmpty));
    }

    /**
     * The result of the tests as they are known now, and as timing some of them goes on to show.
     *
     * @param ready those that may be timed
     * @param next gives the labels of those to time next, by the result so far
     */
    RunData measure(Pipeline pipeline, RunInfo info, List<PairedTest> ready, Function<RunData, List<String>> next) {
        Set<String> detailed = Stream.concat(
                        findings(List.of()).stream().map(Finding::benchmark),
                        ready.stream().map(test -> test.label))
                .collect(Collectors.toSet());
        List<PairedTest> all = tests().sorted(Comparator.comparing(test -> !detailed.contains(test.label)))
                .toList();
        List<String> labels = all.stream().map(test -> test.label).toList();
        List<String> failing = suites.stream()
                .flatMap(suite -> suite.failing().stream())
                .map(Labels::brief)
                .toList();
        Plan plan = new Plan(
                        all.stream()
                                .map(test -> test.group(ready.contains(test)))
                                .toList(),
                        all.isEmpty() ? List.of(new ComparisonGroup(List.of(anyCase))) : List.of(),
                        List.of(),
                        List.of(),
                        Map.of(),
                        new Differences(differences.lines(), List.of(), name -> false),
                        Coverage.of(
                                failing.isEmpty()
                                        ? List.of()
                                        : List.of(
                                                "These fail or time out on the old side too, so nothing is known of what they run: "
                                                        + Differences.some(failing) + ".")),
                        suites.stream()
                                .flatMap(suite -> suite.untouched().stream())
                                .map(label -> Impact.none(new CaseId(label, Map.of(), "")))
                                .toList())
                .limitedBy(limits);
        Thresholds thresholds = new Thresholds(settings);
        List<Event.Surveyed> counts = IntStream.range(0, all.size())
                .mapToObj(i -> all.get(i)
                        .surveyed(
                                i,
                                detailed.contains(labels.get(i)),
                                thresholds.of(plan.groups().get(i).key())))
                .toList();
        return complete(pipeline.run(
                plan,
                info,
                new Pipeline.Precounted(
                        subjects,
                        counts,
                        suites.stream()
                                .flatMap(suite -> suite.oneSided().stream())
                                .toList(),
                        ready.stream().map(all::indexOf).toList(),
                        soFar -> next.apply(soFar).stream().map(labels::indexOf).toList())));
    }

    /** A result with its findings. Each is shown by the slowest of its tests that were timed, and the slower ones come first. */
    RunData complete(RunData run) {
        List<ComparisonData> timed = run.comparisons().stream()
                .filter(each -> each.pairs() > 0)
                .sorted(Comparator.comparingDouble(each -> -each.ratio().value()))
                .toList();
        Set<String> slower = timed.stream()
                .filter(each -> each.verdict() == Verdict.SLOWER)
                .map(ComparisonData::benchmark)
                .collect(Collectors.toSet());
        Set<String> compared =
                run.comparisons().stream().map(ComparisonData::benchmark).collect(Collectors.toSet());
        return run.withFindings(
                findings(timed.stream().map(ComparisonData::benchmark).toList()).stream()
                        .filter(finding -> compared.contains(finding.benchmark()))
                        .sorted(Comparator.comparing(finding -> !slower.contains(finding.benchmark())))
                        .toList());
    }

    private List<Finding> findings(List<String> preferred) {
        return TestChange.findings(
                tests().flatMap(test -> test.change().stream()).toList(), preferred);
    }
}
