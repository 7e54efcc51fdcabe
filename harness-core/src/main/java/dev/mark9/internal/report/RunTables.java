package dev.mark9.internal.report;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.data.Units;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A run's results: a table for each class. */
final class RunTables {
    private final RunData run;
    private final Footnotes footnotes;
    private final Map<Object, ComparisonData> comparisons = new HashMap<>();
    private final Set<Object> baselines = new HashSet<>();

    RunTables(RunData run, Footnotes footnotes) {
        this.run = run;
        this.footnotes = footnotes;
        for (ComparisonData each : run.comparisons()) {
            comparisons.put(List.of(each.benchmark(), each.params(), each.variant()), each);
            baselines.add(List.of(
                    each.baseline().benchmark(),
                    each.baseline().params(),
                    each.baseline().variant()));
        }
    }

    void addTo(Page page) {
        Map<String, List<CaseData>> classes = run.results().stream()
                .collect(Collectors.groupingBy(
                        result -> result.benchmark()
                                .substring(0, result.benchmark().lastIndexOf('.') + 1),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Map<String, Long> namesakes =
                classes.keySet().stream().collect(Collectors.groupingBy(RunTables::simpleName, Collectors.counting()));
        classes.forEach((name, results) -> {
            boolean unique = namesakes.getOrDefault(simpleName(name), 1L) == 1;
            page.add(table(unique ? simpleName(name) : name.substring(0, name.length() - 1), results));
        });
    }

    private static String simpleName(String classAndDot) {
        return classAndDot.isEmpty() ? "benchmark" : Labels.method(classAndDot.substring(0, classAndDot.length() - 1));
    }

    private Page.Table table(String title, List<CaseData> results) {
        List<String> params = results.stream()
                .flatMap(result -> result.params().keySet().stream())
                .distinct()
                .toList();
        boolean variants = results.stream().anyMatch(result -> !result.variant().isEmpty());
        boolean compared = results.stream().anyMatch(result -> comparisons.containsKey(key(result)));
        List<String> header = new ArrayList<>(List.of(title));
        header.addAll(params);
        if (variants) {
            header.add("on");
        }
        int leftColumns = header.size();
        header.addAll(
                run.smoke() ? List.of("one call") : List.of("time/op", "with GC", "raw", "alloc/op", "clean", "forks"));
        if (compared) {
            header.add("vs baseline");
        }
        List<Page.Row> rows = new ArrayList<>();
        for (CaseData result : results) {
            ComparisonData comparison = comparisons.get(key(result));
            List<Integer> marks = footnotes.of(result);
            if (comparison != null && !comparison.reason().isEmpty() && !run.smoke()) {
                marks.add(footnotes.add("No verdict: " + comparison.reason() + ".", ""));
            }
            List<String> cells = new ArrayList<>(List.of(Labels.method(result.benchmark()) + Footnotes.marks(marks)));
            params.forEach(name -> cells.add(result.params().getOrDefault(name, "")));
            if (variants) {
                cells.add(result.variant());
            }
            cells.addAll(result.ok() ? figures(result) : List.of("failed"));
            if (compared && result.ok() && !run.smoke()) {
                cells.add(
                        comparison != null
                                ? Wording.against(comparison)
                                : baselines.contains(key(result)) ? "baseline" : "");
            }
            cells.addAll(Collections.nCopies(header.size() - cells.size(), ""));
            rows.add(new Page.Row(
                    cells,
                    !result.ok() ? Page.Tone.BAD : result.warnings().isEmpty() ? Page.Tone.PLAIN : Page.Tone.DOUBTFUL));
        }
        return new Page.Table(header, leftColumns, compared, rows);
    }

    private List<String> figures(CaseData result) {
        if (run.smoke()) {
            return List.of(Units.time(result.raw(), 2));
        }
        int digits = Math.min(3, Units.digitsFor(result.time()));
        int used = result.usedForks().size();
        return List.of(
                Units.time(result.time()),
                Units.time(result.withGc(), digits),
                Units.time(result.raw(), digits),
                Wording.bytes(result.bytesPerOp()),
                Math.round(100.0 * (double) result.cleanSamples() / Math.max(1, result.samples())) + "%",
                used == result.forks().size()
                        ? Integer.toString(used)
                        : used + "/" + result.forks().size());
    }

    private static Object key(CaseData result) {
        return List.of(result.benchmark(), result.params(), result.variant());
    }
}
