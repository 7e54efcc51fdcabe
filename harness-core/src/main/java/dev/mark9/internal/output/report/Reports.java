package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.define.jmh.JmhFormats;
import dev.mark9.internal.define.plan.Differences;
import dev.mark9.internal.judge.history.History;
import dev.mark9.internal.judge.history.WorkHistory;
import dev.mark9.internal.output.store.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writes a result in a format. */
public final class Reports {
    private static final int MAX_DOUBTS = 3;

    private Reports() {}

    /**
     * Writes the report.
     */
    public static void write(RunData run, Format format, boolean verbose, Screen screen, Writer out)
            throws IOException {
        if (!run.isTimed()) {
            checkUntimed(format);
        }
        switch (format) {
            case TEXT -> TextFormat.write(page(run, verbose, true), screen, out);
            case MARKDOWN -> {
                switch (Layout.of(run)) {
                    case FINDINGS -> {
                        out.write(PullRequestReport.headline(run));
                        MarkdownFormat.write(page(run, false, false), out);
                    }
                    case VERDICTS -> PullRequestReport.write(run, heading(run, true), verbose, out);
                    case TIMES, COUNTS, GROWTH -> MarkdownFormat.write(page(run, verbose, true), out);
                }
            }
            case JSON -> Json.write(run, out);
            case CSV -> {
                if (run.isTimed()) {
                    CsvFormat.write(run, out);
                } else {
                    CsvFormat.writeWork(run, out);
                }
            }
            case JUNIT -> JUnitFormat.write(run, out);
            case GITHUB -> GitHubFormat.write(run, out);
            case GNUPLOT -> GnuplotFormat.write(run, out);
            case HTML ->
                HtmlFormat.write(
                        Layout.of(run).title(),
                        run.isTimed()
                                ? HtmlModel.of(run, heading(run, true))
                                : WorkModel.of(run, page(run, true, false)),
                        out);
            case JMH_JSON -> Json.write(JmhFormats.entries(run), out);
            case JMH_LATEX -> LatexFormat.write(JmhFormats.rows(run), out);
            case JMH_SCSV ->
                out.write(JmhFormats.rows(run).stream()
                        .map(row -> CsvFormat.row(row, ";"))
                        .collect(Collectors.joining()));
            case JMH_CSV ->
                out.write(JmhFormats.rows(run).stream().map(CsvFormat::row).collect(Collectors.joining()));
        }
    }

    /** Writes a history as Markdown, HTML, JSON or else text. */
    public static void write(History history, Format format, Screen screen, Writer out) throws IOException {
        switch (format) {
            case MARKDOWN -> MarkdownFormat.write(HistoryPage.of(history), out);
            case JSON -> Json.write(history, out);
            case HTML ->
                HtmlFormat.write(
                        "Mark9 history",
                        Map.of(
                                "blocks", HtmlFormat.blocks(HistoryPage.of(history)),
                                "runs",
                                        history.runs().stream()
                                                .map(History.Run::brief)
                                                .toList(),
                                "series", history.series(),
                                "findings", history.findings()),
                        out);
            default -> TextFormat.write(HistoryPage.of(history), screen, out);
        }
    }

    /** Writes a history of counts as Markdown, HTML, JSON or else text. */
    public static void write(WorkHistory history, Format format, Screen screen, Writer out) throws IOException {
        switch (format) {
            case MARKDOWN -> MarkdownFormat.write(WorkTables.of(history), out);
            case JSON -> Json.write(history, out);
            case HTML ->
                HtmlFormat.write(
                        "Mark9 history",
                        Map.of("blocks", HtmlFormat.blocks(WorkTables.of(history)), "works", List.of()),
                        out);
            default -> TextFormat.write(WorkTables.of(history), screen, out);
        }
    }

    /**
     * Makes sure that a format can show counts without times.
     *
     * @throws BadInput if not
     */
    public static void checkUntimed(Format format) {
        if (!EnumSet.of(Format.TEXT, Format.MARKDOWN, Format.JSON, Format.CSV, Format.HTML, Format.JUNIT, Format.GITHUB)
                .contains(format)) {
            throw new BadInput(
                    "--format " + Parsers.spell(format)
                            + " shows times, and here the work is only counted. Choose text, markdown, csv, html, json, junit or github.");
        }
    }

    /** The plain text report. */
    public static String text(RunData run) {
        StringWriter out = new StringWriter();
        try {
            write(run, Format.TEXT, false, Screen.PLAIN, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }

    /** A comparison ends with its verdict, unless that stands above the page. */
    private static Page page(RunData run, boolean verbose, boolean withHeadline) {
        Page page = new Page(run.run().caller());
        page.paragraph(heading(run, verbose));
        // Each of check's warnings is a finding of its own.
        Footnotes footnotes = new Footnotes(verbose || run.run().command().equals(Parsers.spell(Command.CHECK)));
        Layout layout = Layout.of(run);
        switch (layout) {
            case FINDINGS -> new TestReport(run, verbose).addTo(page);
            case GROWTH -> GrowthReport.addTo(page, run);
            case VERDICTS -> new CompareTable(run, footnotes, verbose).addTo(page);
            case TIMES -> new RunTables(run, footnotes, verbose).addTo(page);
            case COUNTS -> WorkTables.addTo(page, run, footnotes, verbose);
        }
        page.hints(footnotes.lines());
        ScalingTable.addTo(page, run);
        addFailures(page, run);
        addDetails(page, run, verbose);
        if (layout.hasSides()) {
            page.hints(new ChangeReport(run).notes());
            page.hints(new ChangeReport(run).doubts(verbose ? Integer.MAX_VALUE : MAX_DOUBTS));
            page.paragraph(withHeadline ? Headline.lines(run) : List.of());
        } else if (layout == Layout.GROWTH) {
            page.hints(run.coverage().notices());
            page.paragraph(withHeadline ? List.of(GrowthReport.headline(run)) : List.of());
        }
        return page;
    }

    /** Cases that failed alike are named together. */
    private static void addFailures(Page page, RunData run) {
        run.results().stream()
                .filter(result -> !result.ok())
                .collect(Collectors.groupingBy(
                        result -> Objects.requireNonNull(result.failure()).cause(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((cause, alike) -> page.add(new Page.Verbatim(
                        Differences.some(alike.stream().map(CaseData::label).toList()) + " failed: "
                                + run.run().caller().respell(cause),
                        String.valueOf(alike.get(0).failure())
                                .lines()
                                .skip(cause.lines().count())
                                .dropWhile(line -> cause.contains(" threw " + line))
                                .collect(Collectors.joining("\n"))
                                .stripTrailing())));
    }

    /** What was asked for of the cases that did not fail, beyond their rows. */
    static void addDetails(Page page, RunData run, boolean verbose) {
        for (List<CaseData> sides : run.results().stream()
                .filter(CaseData::ok)
                .collect(Collectors.groupingBy(CaseData::key, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            sides.stream()
                    .filter(side -> verbose && !side.forks().isEmpty())
                    .forEach(side -> ForkTable.addTo(page, side));
            ProfileTables.addTo(page, sides, Layout.of(run).hasSides());
        }
    }

    private static List<String> heading(RunData run, boolean verbose) {
        List<String> lines = new ArrayList<>();
        Map<String, Environment> sides = new LinkedHashMap<>();
        run.results().forEach(result -> sides.putIfAbsent(result.variant(), run.environmentOf(result)));
        Environment older = sides.get("old");
        Environment newer = sides.get("new");
        Layout layout = Layout.of(run);
        if (layout == Layout.FINDINGS || layout == Layout.GROWTH) {
            // The properties that a build gives its tests are many, and name each side's own folder.
            lines.addAll(run.differences());
            lines.add(Environments.line(run.environment()).replaceAll(",? (-D|--)\\S+", ""));
        } else if (layout == Layout.VERDICTS && older != null && newer != null) {
            lines.addAll(Environments.differences(older, newer));
            if (!lines.isEmpty()) {
                lines.add(0, "The two sides' environments differ:");
            }
            lines.addAll(run.differences());
            lines.add(Environments.line(newer));
        } else if (layout == Layout.VERDICTS) {
            lines.addAll(run.differences());
            lines.add(Environments.line(run.environment()));
        } else if (sides.size() > 1) {
            sides.forEach((label, environment) -> lines.add(label + ": " + Environments.line(environment)));
        } else {
            lines.add(Environments.line(run.environment()));
        }
        if (!run.isTimed() || !verbose) {
            lines.replaceAll(line -> line.replaceFirst(" · timer .*?( · in-process)?$", "$1"));
        }
        if (run.isTimed() && run.smoke()) {
            lines.add("Smoke run: each case was called once, cold. These are not measurements.");
        } else if (run.isTimed() && !run.method().equals("adaptive")) {
            lines.add("Method: " + run.method() + ".");
        }
        if (run.run().shard().count() > 1) {
            lines.add("Shard " + run.run().shard().index() + " of "
                    + run.run().shard().count() + ".");
        }
        if (!run.complete()) {
            lines.add("The run is incomplete: cases may be missing or have fewer forks than they need.");
        }
        return lines;
    }
}
