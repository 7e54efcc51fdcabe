package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Labels;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Renders a page for a terminal or a log. */
final class TextFormat {
    private static final int WIDTH = 110;

    private TextFormat() {}

    static void write(Page page, boolean colour, Writer out) throws IOException {
        String separator = "";
        for (Page.Block block : page.blocks) {
            out.write(separator);
            separator = "\n";
            if (block instanceof Page.Paragraph paragraph) {
                for (String line : paragraph.lines()) {
                    out.write(wrap(Labels.visible(line)) + "\n");
                }
            } else if (block instanceof Page.Verbatim verbatim) {
                out.write(Labels.visible(verbatim.title()) + "\n");
                for (String line : verbatim.text().lines().toList()) {
                    out.write("    " + Labels.visible(line.replace("\t", "    ")) + "\n");
                }
            } else if (block instanceof Page.Table table) {
                write(table, colour, out);
            }
        }
    }

    private static void write(Page.Table table, boolean colour, Writer out) throws IOException {
        int[] widths = table.header().stream().mapToInt(TextFormat::width).toArray();
        for (Page.Row row : table.rows()) {
            Arrays.setAll(widths, i -> Math.max(widths[i], width(row.cells().get(i))));
        }
        out.write(paint(line(table, table.header(), widths), colour ? "1" : "") + "\n");
        for (Page.Row row : table.rows()) {
            String code = switch (row.tone()) {
                case PLAIN -> "";
                case GOOD -> "32";
                case DOUBTFUL -> "33";
                case BAD -> "31";
            };
            out.write(paint(line(table, row.cells(), widths), colour ? code : "") + "\n");
        }
    }

    private static String line(Page.Table table, List<String> cells, int[] widths) {
        StringJoiner line = new StringJoiner("   ");
        for (int i = 0; i < widths.length; i++) {
            String cell = Labels.visible(cells.get(i));
            String padding = " ".repeat(widths[i] - width(cells.get(i)));
            line.add(table.isLeft(i) ? cell + padding : padding + cell);
        }
        return line.toString().stripTrailing();
    }

    /** Terminal columns: East Asian scripts take two for each character. */
    private static int width(String cell) {
        return Labels.visible(cell)
                .codePoints()
                .map(c -> (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300 ? 2 : 1)
                .sum();
    }

    private static String paint(String text, String code) {
        return code.isEmpty() ? text : "\u001b[" + code + "m" + text + "\u001b[0m";
    }

    private static String wrap(String line) {
        int space = line.length() <= WIDTH ? -1 : line.lastIndexOf(' ', WIDTH);
        return space <= 4 ? line : line.substring(0, space) + "\n" + wrap("    " + line.substring(space + 1));
    }
}
