package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.verdict.Criterion;
import dev.mark9.internal.judge.verdict.Ruling;
import dev.mark9.result.Verdict;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison in Markdown, for a reviewer: one line, the regressions with their causes, and the rest folded away. */
final class PullRequestReport {
    /** GitHub takes 65,536 characters in a comment. Bytes are never fewer, and some room is left for what a workflow adds. */
    static final int MAX_BYTES = 60_000;

    private static final int FAILURE_LINES = 15;

    private final RunData run;
    /** The most entries of any one list, and of the list of regressions. */
    private final int most;

    private final int mostRegressions;
    private final Footnotes footnotes = new Footnotes(false);
    private final CompareTable table;

    private PullRequestReport(RunData run, int most, int mostRegressions) {
        this.run = run;
        this.most = most;
        this.mostRegressions = mostRegressions;
        table = new CompareTable(run, footnotes, false);
    }

    /** If all is too long the lists are cut, and that of the regressions last. */
    static void write(RunData run, List<String> heading, boolean verbose, Writer out) throws IOException {
        int most = run.results().size()
                + run.comparisons().size()
                + run.unmatched().size();
        int mostRegressions = most;
        StringWriter text = new StringWriter();
        while (true) {
            text.getBuffer().setLength(0);
            text.write(headline(run));
            if (mostRegressions > 0) {
                MarkdownFormat.write(new PullRequestReport(run, most, mostRegressions).page(heading, verbose), text);
            }
            if (mostRegressions == 0 || text.toString().getBytes(StandardCharsets.UTF_8).length <= MAX_BYTES) {
                out.write(text.toString());
                return;
            }
            mostRegressions = most > 0 ? mostRegressions : mostRegressions * 2 / 3;
            most = most * 2 / 3;
        }
    }

    static String headline(RunData run) {
        return "**" + MarkdownFormat.escape(Headline.verdict(run)) + "**"
                + MarkdownFormat.escape(Headline.worst(run) + Headline.sides(run.run()) + Headline.coverage(run))
                + "\n\n";
    }

    private Page page(List<String> heading, boolean verbose) {
        Page page = newPage();
        Settings gate = run.gateSettings();
        List<ComparisonData> all = CompareTable.ordered(run);
        Map<Boolean, List<ComparisonData>> bad = all.stream()
                .collect(Collectors.partitioningBy(each -> Criterion.all(gate).stream()
                        .anyMatch(criterion -> criterion.regression(each).isPresent())));
        List<ComparisonData> regressions = bad.getOrDefault(true, List.of());
        List<ComparisonData> rest = bad.getOrDefault(false, List.of());
        addRows(page, regressions, mostRegressions);
        table.addCauses(page, regressions.stream().limit(mostRegressions).toList());
        addFailures(page, gate);
        page.hints(
                new ChangeReport(run).notes().stream().limit(Math.max(1, most)).toList());
        List<ComparisonData> open = rest.stream()
                .filter(each -> each.standing() != Verdict.SAME || hasEffects(each))
                .toList();
        addRows(page, open, most);
        table.addCauses(
                page,
                open.stream().filter(PullRequestReport::hasEffects).limit(most).toList());

        if (most >= run.results().size()) {
            DirtyTable.addTo(page, run);
        }
        List<ComparisonData> same = rest.stream()
                .filter(each -> each.standing() == Verdict.SAME && !each.isUnchanged() && !hasEffects(each))
                .toList();
        fold(page, same.size() + (run.isTimed() ? " not slower" : " same work"), inner -> addRows(inner, same, most));
        List<ComparisonData> unchanged = run.unchanged().toList();
        fold(
                page,
                unchanged.size() + " unchanged, and not measured",
                inner -> addLines(inner, unchanged.stream().map(table::name).toList()));
        List<Unmatched> unmatched = run.unmatched().stream()
                .filter(each -> each.reason() != Unmatched.Reason.FAILED)
                .toList();
        fold(page, unmatched.size() + " on one side only", inner -> {
            table.addTable(inner, List.of(), unmatched.stream().limit(most).toList());
            addRest(inner, unmatched.size() - most);
        });
        fold(page, "Notes and method", inner -> {
            addLines(inner, table.undecided(open));
            inner.hints(footnotes.lines());
            if (most >= run.results().size()) {
                SecondaryTables.addCounters(inner, run);
                SecondaryTables.addLatencies(inner, run);
                Reports.addDetails(inner, run, verbose);
            } else {
                inner.paragraph(
                        List.of("Any counters, latencies and profiles would not fit. The other formats have them."));
            }
            inner.hints(MethodNote.of(run));
            inner.paragraph(heading);
        });
        return page;
    }

    private static boolean hasEffects(ComparisonData comparison) {
        return !EffectLines.of(comparison.effects(), false).isEmpty();
    }

    /** Whatever else fails the gate. */
    private void addFailures(Page page, Settings gate) {
        List<CaseData> failed =
                run.results().stream().filter(result -> !result.ok()).toList();
        failed.stream().limit(Math.max(1, most)).forEach(result -> {
            Failure failure = Objects.requireNonNull(result.failure());
            page.add(new Page.Verbatim(
                    result.label() + " failed: " + failure.cause(),
                    failure.toString().lines().skip(1).limit(FAILURE_LINES).collect(Collectors.joining("\n"))));
        });
        addRest(page, failed.size() - Math.max(1, most));
        Ruling ruling = new Ruling(run, gate);
        page.hints(Stream.concat(ruling.faults().stream(), ruling.doubts().stream())
                .limit(Math.max(1, most))
                .toList());
    }

    private void addRows(Page page, List<ComparisonData> cases, int limit) {
        table.addTable(page, cases.stream().limit(limit).toList(), List.of());
        addRest(page, cases.size() - limit);
    }

    private void addLines(Page page, List<String> lines) {
        page.paragraph(lines.stream().limit(most).toList());
        addRest(page, lines.size() - most);
    }

    private static void addRest(Page page, int count) {
        if (count > 0) {
            page.paragraph(List.of(count + " more would not fit here. The HTML report has them all."));
        }
    }

    private void fold(Page page, String summary, Consumer<Page> content) {
        Page inner = newPage();
        content.accept(inner);
        if (!inner.blocks.isEmpty()) {
            page.add(new Page.Fold(summary, inner));
        }
    }

    private Page newPage() {
        return new Page(run.run().caller());
    }
}
