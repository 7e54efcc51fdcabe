package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Units;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Sestoft's layout: {@code #} lines for the system, then a line of name, info, mean, deviation and count for each result. */
public final class Columns {
    private Columns() {}

    public static List<String> header(Environment environment, String date) {
        return Stream.of(
                        "# OS:   " + environment.machine().os(),
                        "# JVM:  " + environment.jvm().vendor() + "; "
                                + environment.jvm().javaVersion() + "; "
                                + environment.jvm().collector(),
                        "# CPU:  " + environment.machine().cpu() + "; "
                                + Units.count(environment.machine().cores(), "core"),
                        "# Date: " + date + " ", // the space keeps a backslash from joining the next line to this one
                        "# name, info, mean (ns), standard deviation (ns), count")
                .map(Labels::visible)
                .toList();
    }

    /** A name that is not one word is quoted, so that it stays one column. */
    public static String line(String name, String info, double meanNanos, double sdNanos, long count) {
        String column = name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.:=/()-]*")
                ? name
                : '"' + Labels.visible(name).replace('"', '\'') + '"';
        return String.format(
                Locale.ROOT,
                "%-25s %s %14." + (meanNanos < 10 ? 3 : 1) + "f %10." + (meanNanos < 10 ? 3 : 2) + "f %10d",
                column,
                info,
                meanNanos,
                sdNanos,
                count);
    }
}
