package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Labels;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Renders a page for a terminal or a log, within its width. Only a table's figures and a verbatim text can be wider. */
final class TextFormat {
    private static final int LEAST_NAME = 12;
    private static final String GAP = "   ";
    private static final String INDENT = "    ";

    private TextFormat() {}

    static void write(Page page, Screen screen, Writer out) throws IOException {
        String separator = "";
        for (Page.Block block : page.blocks) {
            out.write(separator);
            separator = "\n";
            if (block instanceof Page.Paragraph paragraph) {
                for (String line : paragraph.lines()) {
                    out.write(wrap(Labels.visible(line), screen.width()) + "\n");
                }
            } else if (block instanceof Page.Verbatim verbatim) {
                out.write(wrap(Labels.visible(verbatim.title()), screen.width()) + "\n");
                for (String line : verbatim.text().lines().toList()) {
                    String shown = INDENT + Labels.visible(line.replace("\t", INDENT));
                    // A sentence may be broken, and a command or a line of code may not.
                    out.write((line.endsWith(".") ? wrap(shown, screen.width()) : shown) + "\n");
                }
            } else if (block instanceof Page.Table table) {
                write(table, screen, out);
            }
        }
    }

    /** If it is too wide, the columns that name a row become one, and a name that still does not fit gets a line of its own. */
    private static void write(Page.Table whole, Screen screen, Writer out) throws IOException {
        Page.Table table = total(widths(whole)) > screen.width() ? whole.withOneName() : whole;
        int[] widths = widths(table);
        int room = Math.max(LEAST_NAME, widths[0] - Math.max(0, total(widths) - screen.width()));
        widths[0] = Stream.concat(
                        Stream.of(table.header()), table.rows().stream().map(Page.Row::cells))
                .mapToInt(cells -> width(cells.get(0)))
                .filter(width -> width <= room)
                .max()
                .orElse(0);
        out.write(paint(line(table, table.header(), widths, screen), screen.colour() ? "1" : "") + "\n");
        for (Page.Row row : table.rows()) {
            String code = switch (row.tone()) {
                case PLAIN -> "";
                case GOOD -> "32";
                case DOUBTFUL -> "33";
                case BAD -> "31";
            };
            out.write(paint(line(table, row.cells(), widths, screen), screen.colour() ? code : "") + "\n");
        }
    }

    private static int[] widths(Page.Table table) {
        int[] widths = table.header().stream().mapToInt(TextFormat::width).toArray();
        for (Page.Row row : table.rows()) {
            Arrays.setAll(widths, i -> Math.max(widths[i], width(row.cells().get(i))));
        }
        return widths;
    }

    private static int total(int[] widths) {
        return Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1);
    }

    private static String line(Page.Table table, List<String> cells, int[] widths, Screen screen) {
        boolean apart = width(cells.get(0)) > widths[0];
        StringJoiner line =
                new StringJoiner(GAP, apart ? wrap(Labels.visible(cells.get(0)), screen.width()) + "\n" : "", "");
        for (int i = 0; i < widths.length; i++) {
            String cell = i == 0 && apart ? "" : cells.get(i);
            String padding = " ".repeat(widths[i] - width(cell));
            line.add(table.isLeft(i) ? Labels.visible(cell) + padding : padding + Labels.visible(cell));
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

    /** Breaks a line at spaces. Its later parts are indented further than its first. */
    private static String wrap(String line, int width) {
        String indent = INDENT + " ".repeat(line.length() - line.stripLeading().length());
        StringBuilder wrapped = new StringBuilder();
        String rest = line;
        for (int space = rest.lastIndexOf(' ', width);
                rest.length() > width && space > indent.length();
                space = rest.lastIndexOf(' ', width)) {
            wrapped.append(rest, 0, space).append('\n');
            rest = indent + rest.substring(space + 1);
        }
        return wrapped + rest;
    }
}
