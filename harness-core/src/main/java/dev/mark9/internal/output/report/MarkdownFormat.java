package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Labels;
import java.io.IOException;
import java.io.Writer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Renders a page as GitHub-flavoured Markdown, fit for a pull-request comment. */
final class MarkdownFormat {
    private MarkdownFormat() {}

    static void write(Page page, Writer out) throws IOException {
        for (Page.Block block : page.blocks) {
            if (block instanceof Page.Paragraph paragraph) {
                out.write(
                        paragraph.lines().stream()
                                        .map(line -> escape(line.strip()))
                                        .collect(Collectors.joining("  \n")) + "\n");
            } else if (block instanceof Page.Verbatim verbatim) {
                String fence = "```";
                while (verbatim.text().contains(fence)) {
                    fence += "`";
                }
                out.write(escape(verbatim.title()) + "\n");
                if (!verbatim.text().isBlank()) {
                    out.write("\n" + fence + "\n" + verbatim.text().stripTrailing() + "\n" + fence + "\n");
                }
            } else if (block instanceof Page.Fold fold) {
                out.write("<details><summary>" + escape(fold.summary()) + "</summary>\n\n");
                write(fold.content(), out);
                out.write("</details>\n");
            } else if (block instanceof Page.Table table) {
                out.write(row(table.header().stream().map(MarkdownFormat::escape)));
                out.write(
                        row(IntStream.range(0, table.header().size()).mapToObj(i -> table.isLeft(i) ? ":--" : "--:")));
                for (Page.Row row : table.rows()) {
                    String mark = row.tone() == Page.Tone.BAD ? "**" : "";
                    out.write(row(row.cells().stream()
                            .map(cell -> cell.isBlank() ? "" : mark + escape(cell.strip()) + mark)));
                }
            }
            out.write("\n");
        }
    }

    private static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    /** A backslash does not stop a mention, so an at sign is followed by a space of no width. */
    static String escape(String text) {
        return Labels.visible(text)
                .replaceAll("[\\\\`*_\\[\\]|~$#]", "\\\\$0")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("@", "@&#8203;");
    }
}
