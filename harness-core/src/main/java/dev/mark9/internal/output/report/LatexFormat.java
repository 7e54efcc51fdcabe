package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Units;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rows as a LaTeX table, the first of them its head. It needs no package. */
final class LatexFormat {
    private static final Map<String, String> SPELLED = Map.of(
            "\\",
            "\\textbackslash{}",
            "~",
            "\\textasciitilde{}",
            "^",
            "\\textasciicircum{}",
            "<",
            "\\textless{}",
            ">",
            "\\textgreater{}",
            "|",
            "\\textbar{}",
            "[",
            "{[}",
            "*",
            "{*}");
    private static final Pattern SPECIAL = Pattern.compile("[\\\\~^<>|\\[*&%$#_{}]");

    private LatexFormat() {}

    static void write(List<Stream<?>> rows, Writer out) throws IOException {
        List<List<String>> cells =
                rows.stream().map(row -> row.map(LatexFormat::cell).toList()).toList();
        out.write("\\begin{tabular}{l" + "r".repeat(cells.get(0).size() - 1) + "}\n");
        for (int i = 0; i < cells.size(); i++) {
            out.write(String.join(" & ", cells.get(i)) + (i == 0 ? " \\\\\n\\hline\n" : " \\\\\n"));
        }
        out.write("\\end{tabular}\n");
    }

    private static String cell(Object value) {
        return value instanceof Double number && !number.isNaN()
                ? (number == 0 ? "0" : Units.digits(number, 4))
                : SPECIAL.matcher(Labels.visible(value.toString()))
                        .replaceAll(match ->
                                Matcher.quoteReplacement(SPELLED.getOrDefault(match.group(), "\\" + match.group())));
    }
}
