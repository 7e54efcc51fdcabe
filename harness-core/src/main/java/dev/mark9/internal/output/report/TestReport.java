package dev.mark9.internal.output.report;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.judge.verdict.LikelyRegression;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.Ruling;
import dev.mark9.internal.judge.verdict.Standing;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison of a project's tests, by cause. */
final class TestReport {
    /** The most entries of any one list, unless all are asked for. */
    private static final int SHOWN = 8;

    private final RunData run;
    private final Map<String, ComparisonData> comparisons;
    private final Map<CaseId, Impact> workloads;
    private final List<Finding> causes;
    private final UnaryOperator<String> names;
    private final int shown;

    TestReport(RunData run, boolean verbose) {
        this.run = run;
        comparisons = run.comparisons().stream()
                .collect(Collectors.toMap(ComparisonData::benchmark, each -> each, (first, again) -> first));
        workloads = run.coverage().change().byCase();
        causes = run.findings().stream()
                .filter(finding -> finding.growth() == null)
                .toList();
        names = run.names();
        shown = verbose ? 10 * SHOWN : SHOWN;
    }

    /** The outcome, and what it rests on. */
    String verdict() {
        Ruling ruling = new Ruling(run, run.gateSettings());
        int status = ruling.outcome().status();
        long slower = timed().filter(each -> each.verdict() == Verdict.SLOWER).count();
        boolean cleared = causes.stream()
                .filter(finding ->
                        finding.more() && finding.large() && !finding.notTimed().isEmpty())
                .findAny()
                .isEmpty();
        String outcome = status == Outcome.REGRESSION
                ? "Regression"
                : status != Outcome.DONE
                        ? "Not everything could be judged"
                        : run.comparisons().isEmpty()
                                ? "Nothing was judged"
                                : !ruling.cases(Standing.Accepted.class).isEmpty()
                                        ? "Passed with an accepted slowdown"
                                        : slower > 0 || !cleared
                                                ? "Passed with more work"
                                                : timed().anyMatch(ComparisonData::mayBeSlower)
                                                        ? "Passed, but not all is decided"
                                                        : "No regression";
        long large = causes.stream().filter(Finding::large).count();
        long touched = run.comparisons().size() - run.unchanged().count();
        String found = run.isWorkOnly() || (slower == 0 && run.grown().isEmpty() && status == Outcome.REGRESSION)
                ? Units.count(large, "large finding")
                        + (large < causes.size() ? " and " + (causes.size() - large) + " small" : "")
                : slower + " slower";
        return outcome + ": "
                + (run.grown().isEmpty()
                        ? ""
                        : Units.count(run.grown().size(), "input") + " on which work grows faster, and ")
                + found + " in " + Units.count(run.comparisons().size(), "test")
                + (touched < run.comparisons().size()
                        ? ", of which " + touched + (touched == 1 ? " runs" : " run") + " the change"
                        : "")
                + (unmatched().findAny().isEmpty() ? "" : ", " + unmatched().count() + " not compared");
    }

    /** The tests that have had pairs of forks, the slowest first. */
    private Stream<ComparisonData> timed() {
        return run.comparisons().stream()
                .filter(each -> each.pairs() > 0)
                .sorted(Comparator.comparingDouble(each -> -each.ratio().value()));
    }

    private ComparisonData best(Finding finding) {
        return Objects.requireNonNull(comparisons.get(finding.benchmark()));
    }

    /** The tests whose work is worth drawing. */
    Stream<CaseId> bestTests() {
        return causes.stream().limit(shown).map(finding -> best(finding).id());
    }

    /** Everything but the headline. */
    void addTo(Page page) {
        GrowthReport.addTo(page, run);
        boolean gates = new WorkCriterion(run.gateSettings()).gates();
        Map<String, Finding> findings =
                causes.stream().collect(Collectors.toMap(Finding::benchmark, each -> each, (first, again) -> first));
        Predicate<ComparisonData> bad = each -> each.verdict() == Verdict.SLOWER || LikelyRegression.is(each);
        List<ComparisonData> full = Stream.concat(
                        timed().filter(bad),
                        causes.stream()
                                .filter(finding -> gates && (finding.more() || finding.large()))
                                .map(this::best))
                .distinct()
                .limit(shown)
                .toList();
        for (int i = 0; i < full.size(); i++) {
            Finding finding = findings.get(full.get(i).benchmark());
            page.add(new Page.Verbatim(
                    (i + 1) + ". "
                            + (finding == null
                                            || (!finding.more()
                                                    && full.get(i).ratio().value() > 1)
                                    ? Labels.visible(names.apply(full.get(i).benchmark())) + " takes longer"
                                    : title(finding, Labels.brief(finding.method()))),
                    String.join("\n", details(full.get(i), finding))));
        }
        addList(
                page,
                full.isEmpty() ? "Timed:" : "Also timed:",
                timed().filter(each -> !full.contains(each))
                        .map(each -> names.apply(each.benchmark()) + ": " + time(each)));
        addList(
                page,
                full.isEmpty() ? "Changes in work:" : "Other changes in work:",
                causes.stream().filter(finding -> !full.contains(best(finding))).map(this::briefly));
        addList(
                page,
                "Not compared:",
                unmatched()
                        .filter(each -> !each.detail().isEmpty())
                        .map(each -> names.apply(each.benchmark()) + ": " + each.detail()));
        addList(
                page,
                "No verdict on their work:",
                run.comparisons().stream()
                        .filter(each -> gates)
                        .flatMap(each -> Stream.ofNullable(each.details().work())
                                .filter(work -> !work.reason().isEmpty())
                                .map(work -> names.apply(each.benchmark()) + ": " + Units.change(work.ratio())
                                        + ", but " + work.reason())));
        DoubleSummaryStatistics screened = workloads.values().stream()
                .map(Impact::screened)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        if (screened.getCount() > 0) {
            page.paragraph(
                    List.of(
                            Units.count(screened.getCount(), "test") + " had a brief first look, which read "
                                    + (screened.getCount() > 1 ? Units.change(screened.getMin()) + " to " : "")
                                    + Units.change(screened.getMax())
                                    + ". That is rough, and only chose the tests to time. Times are of the project's code and what it calls, without the tests' own."));
        }
    }

    private void addList(Page page, String title, Stream<String> entries) {
        List<String> all = entries.toList();
        if (!all.isEmpty()) {
            page.add(new Page.Verbatim(
                    title,
                    all.stream()
                                    .limit(shown)
                                    .map(line ->
                                            Labels.visible(line.length() > 200 ? line.substring(0, 200) + "..." : line))
                                    .collect(Collectors.joining("\n"))
                            + (all.size() > shown
                                    ? "\nand " + (all.size() - shown) + " more, which the result file has"
                                    : "")));
        }
    }

    private static String title(Finding finding, String place) {
        return (finding.method().isEmpty() ? "The project" : place) + " does " + (finding.more() ? "more" : "less")
                + " work in " + Units.count(finding.tests(), "test");
    }

    private String work(Finding finding) {
        WorkChange work = Objects.requireNonNull(best(finding).details().work());
        return WorkTables.change(work.before().bytecodes(), work.after().bytecodes()) + " bytecodes, "
                + WorkTables.ratio(work)
                + (work.after().locks() < work.before().locks() / 2
                        ? ", and "
                                + WorkTables.change(
                                        work.before().locks(), work.after().locks()) + " locks"
                        : "");
    }

    private String briefly(Finding finding) {
        return title(finding, WorkTables.place(finding.method(), finding.file(), finding.line())) + ", as in "
                + names.apply(finding.benchmark()) + ": " + work(finding)
                + (finding.notTimed().isEmpty() ? "" : "; not timed, because " + finding.notTimed());
    }

    private List<String> details(ComparisonData best, @Nullable Finding finding) {
        List<String> lines = new ArrayList<>(Causes.of(best));
        if (finding != null) {
            lines.add(names.apply(finding.benchmark()) + " shows it best: " + work(finding) + ".");
        }
        if (best.pairs() > 0) {
            Double share = finding == null ? null : finding.projectShare();
            lines.add(time(best)
                    + (share == null ? "" : " The project's code takes " + Units.percent(share) + " of that time."));
        }
        lines.add(command(best.benchmark()));
        return lines;
    }

    private String time(ComparisonData timed) {
        boolean fresh = run.results().stream()
                .anyMatch(result -> result.benchmark().equals(timed.benchmark())
                        && result.mode().is(Mode.COLD_START));
        return "It is " + Headline.word(timed, new Thresholds(run.gateSettings()))
                + (fresh ? " in a fresh JVM: " : ": ")
                + Units.time(timed.baseline().withGcNs()) + " to " + Units.time(timed.withGcNs()) + ", "
                + Wording.ratio(timed.ratio()) + (timed.reason().isEmpty() ? "" : "; " + timed.reason()) + ".";
    }

    /** What times one test alone. */
    private String command(String test) {
        String base = Labels.commit(run.run().baseCommit());
        String include = Labels.patternOfTest(test);
        return Shell.line(
                switch (run.run().caller()) {
                    case CLI ->
                        Stream.concat(
                                        Stream.of(
                                                "mark9",
                                                "compare",
                                                "--base",
                                                base,
                                                "--tests",
                                                "--measure-all",
                                                "--include",
                                                include),
                                        run.run().arguments().stream()
                                                .filter(argument -> argument.matches("--(build-|jvm).*")))
                                .toList();
                    case MAVEN ->
                        List.of(
                                "mvn",
                                "mark9:compare",
                                "-Dmark9.baseline=git:" + base,
                                "-Dmark9.tests",
                                "-Dmark9.measureAll",
                                "-Dmark9.include=" + include);
                    case GRADLE ->
                        List.of(
                                "gradle",
                                "mark9Compare",
                                "--baseline",
                                "git:" + base,
                                "--tests",
                                "--measure-all",
                                "--include",
                                include);
                });
    }

    /** The tests of which nothing is known. One that was too slow for counting has been screened. */
    private Stream<Unmatched> unmatched() {
        return run.unmatched().stream()
                .filter(each -> Optional.ofNullable(workloads.get(each.id()))
                        .map(Impact::screened)
                        .isEmpty());
    }
}
