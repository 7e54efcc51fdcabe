package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison of a project's tests, by cause. */
final class TestReport {
    /** The most entries of any one list, unless all are asked for. */
    private static final int SHOWN = 8;

    private final RunData run;
    private final Map<String, ComparisonData> comparisons;
    private final UnaryOperator<String> names;
    private final int shown;

    TestReport(RunData run, boolean verbose) {
        this.run = run;
        comparisons = run.comparisons().stream()
                .collect(Collectors.toMap(ComparisonData::benchmark, each -> each, (first, again) -> first));
        names = run.names();
        shown = verbose ? 10 * SHOWN : SHOWN;
    }

    /** The outcome, and what it rests on. */
    String verdict() {
        int status = Outcome.of(run, run.gateSettings()).status();
        List<Finding> grown = run.findings().stream()
                .filter(finding -> finding.more() && finding.large())
                .toList();
        long slower = run.comparisons().stream()
                .filter(each -> each.verdict() == Verdict.SLOWER)
                .count();
        boolean cleared =
                grown.stream().map(this::best).allMatch(each -> each.pairs() > 0 && !each.mayBeSlower()) && slower == 0;
        String outcome = status == Outcome.REGRESSION
                ? "Regression"
                : status != Outcome.DONE
                        ? "Not everything could be judged"
                        : run.comparisons().isEmpty()
                                ? "Nothing was judged"
                                : cleared ? "No regression" : "Passed with more work";
        long large = run.findings().stream().filter(Finding::large).count();
        return outcome + ": " + (slower > 0 ? slower + " slower, " : "") + Units.count(large, "large finding")
                + (large < run.findings().size() ? " and " + (run.findings().size() - large) + " small" : "")
                + " in " + Units.count(run.comparisons().size(), "test")
                + (run.unmatched().isEmpty() ? "" : ", " + run.unmatched().size() + " not compared");
    }

    private ComparisonData best(Finding finding) {
        return Objects.requireNonNull(comparisons.get(finding.benchmark()));
    }

    /** The tests whose work is worth drawing. */
    Stream<CaseId> bestTests() {
        return run.findings().stream().limit(shown).map(finding -> best(finding).id());
    }

    /** Everything but the headline. */
    void addTo(Page page) {
        boolean gates = new WorkCriterion(run.gateSettings()).gates();
        Map<Boolean, List<Finding>> inFull = run.findings().stream()
                .collect(Collectors.partitioningBy(
                        finding -> finding.large() || best(finding).pairs() > 0 || (gates && finding.more())));
        List<Finding> full = inFull.getOrDefault(true, List.of());
        for (int i = 0; i < Math.min(shown, full.size()); i++) {
            page.add(new Page.Verbatim(
                    (i + 1) + ". " + title(full.get(i), Labels.brief(full.get(i).method())),
                    String.join("\n", details(full.get(i)))));
        }
        addList(page, "Further findings:", full.stream().skip(shown).map(this::briefly));
        addList(
                page,
                "Small changes:",
                inFull.getOrDefault(false, List.of()).stream().map(this::briefly));
        Set<String> named = run.findings().stream().map(Finding::benchmark).collect(Collectors.toSet());
        addList(
                page,
                "Other tests that were timed:",
                run.comparisons().stream()
                        .filter(each -> each.pairs() > 0 && !named.contains(each.benchmark()))
                        .map(each -> names.apply(each.benchmark()) + ": " + time(each)));
        addList(
                page,
                "Not compared:",
                run.unmatched().stream()
                        .filter(each -> !each.detail().isEmpty())
                        .map(each -> names.apply(each.benchmark()) + ": " + each.detail()));
        addList(
                page,
                "No verdict, and not blamed:",
                run.comparisons().stream()
                        .flatMap(each -> Stream.ofNullable(each.details().work())
                                .filter(work -> !work.reason().isEmpty() && !isExplained(work))
                                .map(work -> names.apply(each.benchmark()) + ": " + Units.change(work.ratio())
                                        + ", but " + work.reason())));
    }

    /** Whether a test was not repeated because others had confirmed its cause. */
    private boolean isExplained(WorkChange work) {
        return work.reason().equals(WorkCriterion.NOT_REPEATED)
                && !work.lines().isEmpty()
                && run.findings().stream()
                        .anyMatch(finding ->
                                finding.method().equals(work.lines().get(0).method()));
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
                + names.apply(finding.benchmark()) + ": " + work(finding);
    }

    private List<String> details(Finding finding) {
        ComparisonData best = best(finding);
        List<String> lines = new ArrayList<>(Causes.of(best));
        lines.add(names.apply(finding.benchmark()) + " shows it best: " + work(finding) + ".");
        if (best.pairs() > 0) {
            Double share = finding.projectShare();
            lines.add(time(best)
                    + (share == null ? "" : " The project's code takes " + Units.percent(share) + " of that time."));
        } else if (!finding.notTimed().isEmpty()) {
            lines.add("It was not timed, because " + finding.notTimed() + ".");
        }
        lines.add(command(finding.benchmark()));
        return lines;
    }

    private String time(ComparisonData timed) {
        return "It is " + Headline.word(timed, new Thresholds(run.gateSettings())) + ": "
                + Units.time(timed.baseline().withGcNs()) + " to " + Units.time(timed.withGcNs()) + ", "
                + Wording.ratio(timed.ratio()) + (timed.reason().isEmpty() ? "" : "; " + timed.reason()) + ".";
    }

    /** What times one test alone. */
    private String command(String test) {
        String base = Labels.commit(run.run().baseCommit());
        String include = "^" + test.replaceAll("[^\\w ]", "\\\\$0") + "$";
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
}
