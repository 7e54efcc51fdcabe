package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.scaling.Sweep;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A gnuplot script that holds its own data, and writes SVG to standard output: a chart for each sweep, and one of the rest. */
final class GnuplotFormat {
    private static final int CHART_HEIGHT = 480;

    private final List<String> data = new ArrayList<>();
    private final List<String> charts = new ArrayList<>();
    private int sets;

    private GnuplotFormat() {}

    static void write(RunData run, Writer out) throws IOException {
        GnuplotFormat script = new GnuplotFormat();
        script.data.addAll(Columns.header(run.environment(), run.run().startedAt()));
        Set<CaseData> swept = Collections.newSetFromMap(new IdentityHashMap<>());
        Sweep.charts(run).forEach((title, sweeps) -> {
            script.addSweeps(title, sweeps);
            sweeps.forEach(sweep -> swept.addAll(sweep.cases()));
        });
        script.addRest(
                run.results().stream()
                        .filter(result -> result.ok() && !swept.contains(result))
                        .toList(),
                run.names());
        int count = Math.max(1, script.charts.size());
        out.write("# Mark9 results. Draw them with: gnuplot this-file > charts.svg\n$data << EOD\n"
                + String.join("\n", script.data) + "\nEOD\n\n");
        out.write("set encoding utf8\nset terminal svg size 900," + CHART_HEIGHT * count
                + " noenhanced background 'white'\n");
        out.write("set grid\nset key top left reverse Left\nset multiplot layout " + count + ",1\n\n"
                + String.join("\n", script.charts) + "unset multiplot\n");
    }

    private void addSweeps(String title, List<Sweep> sweeps) {
        List<String> plots = new ArrayList<>();
        for (Sweep sweep : sweeps) {
            String law = sweep.fit().map(fit -> ": " + fit.verdict()).orElse("");
            plots.add("$data index " + addSet(sweep.cases(), result -> sweep.label(), sweep::size)
                    + " using 2:3:4 with errorlines title " + quote(sweep.label() + law));
        }
        charts.add("set title " + quote(title) + "\nset logscale xy\nset xlabel "
                + quote(sweeps.get(0).parameter() + " (log scale)")
                + "\nset ylabel 'ns per operation (log scale)'\nplot " + String.join(", \\\n     ", plots) + "\n");
    }

    private void addRest(List<CaseData> results, UnaryOperator<String> names) {
        if (results.isEmpty()) {
            return;
        }
        Function<CaseData, String> name =
                result -> Labels.of(names.apply(result.benchmark()), result.params(), result.variant());
        int[] place = {0};
        int set = addSet(results, name, result -> ++place[0]);
        // A tic's label is a format, so its percent signs are doubled.
        String tics = IntStream.range(0, results.size())
                .mapToObj(i -> quote(name.apply(results.get(i)).replace("%", "%%")) + " " + (i + 1))
                .collect(Collectors.joining(", \\\n    "));
        charts.add(
                "set title 'Mean and standard deviation'\nunset logscale\nset logscale y\nunset xlabel\nset ylabel 'ns per operation (log scale)'\n"
                        + "set xrange [0.5:" + results.size() + ".5]\nset xtics rotate by 30 right (" + tics + ")\n"
                        + "plot $data index " + set + " using 2:3:4 with yerrorbars pointtype 7 notitle\n");
    }

    /** Adds a data set, and returns its index. The deviation is between forks, or within the only one. */
    private int addSet(List<CaseData> results, Function<CaseData, String> name, ToDoubleFunction<CaseData> x) {
        if (sets > 0) {
            Collections.addAll(data, "", "");
        }
        for (CaseData result : results) {
            List<ForkData> used = result.used();
            double sd = used.size() > 1
                    ? Stats.sd(Stats.of(used, result.choice()::time))
                    : used.get(0).distribution().summary().sd();
            // Indented, so that no name can be taken for the end of the block.
            data.add(" "
                    + Columns.line(
                            name.apply(result),
                            String.format(Locale.ROOT, "%10s", Units.plain(x.applyAsDouble(result))),
                            result.time().value(),
                            sd,
                            used.get(0).counts().callsPerSample()));
        }
        return sets++;
    }

    /** Within single quotes gnuplot runs no command and expands no macro. */
    private static String quote(String text) {
        return "'" + Labels.visible(text).replace("'", "''") + "'";
    }
}
