package dev.mark9.internal.output.report;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.judge.noise.CaseNoise;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run's results: a table for each class, and within a class for each mode that needs other columns. */
final class RunTables {
    private final RunData run;
    private final Footnotes footnotes;
    private final BaselineIndex baselines;
    private final Ranks ranks;
    private final boolean verbose;
    private final boolean gauged;
    private final boolean withCpu;

    RunTables(RunData run, Footnotes footnotes, boolean verbose) {
        this.verbose = verbose;
        this.run = run;
        this.footnotes = footnotes;
        this.baselines = new BaselineIndex(run);
        ranks = new Ranks(run);
        gauged = verbose
                && run.results().stream().anyMatch(result -> result.figures().cyclesPerOp() != null);
        withCpu = run.results().stream().anyMatch(result -> result.figures().cpuNs() != null);
    }

    void addTo(Page page) {
        Map<String, List<CaseData>> classes = run.results().stream()
                .collect(Collectors.groupingBy(
                        result -> run.ofTasks() ? "task" : Labels.owner(result.benchmark()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Map<String, Long> namesakes =
                classes.keySet().stream().collect(Collectors.groupingBy(Labels::method, Collectors.counting()));
        classes.forEach((name, results) -> {
            String title = namesakes.getOrDefault(Labels.method(name), 1L) == 1 ? Labels.method(name) : name;
            results.stream()
                    .collect(Collectors.groupingBy(this::columns, LinkedHashMap::new, Collectors.toList()))
                    .forEach((columns, alike) -> page.add(table(title, columns, alike)));
            MetricTable.addTo(page, run.smoke() ? List.of() : results);
        });
    }

    private List<String> columns(CaseData result) {
        ModeData mode = result.mode();
        if (run.smoke()) {
            return List.of("one call");
        } else if (mode.is(Mode.LATENCY)) {
            return List.of("mean", "p50", "p90", "p99", "p99.9", "p99.99", "max", "alloc/op", "forks")
                    .subList(0, verbose ? 9 : 8);
        }
        String figure = mode.is(Mode.THROUGHPUT)
                ? "throughput"
                : mode.is(Mode.COLD_START) ? "cold time/op" : mode.is(Mode.FIXED_WORK) ? "batch time/op" : "time/op";
        return Stream.of(
                        figure,
                        gauged ? "cycles" : "",
                        withCpu ? "CPU/op" : "",
                        "with GC",
                        verbose ? "raw" : "",
                        "alloc/op",
                        verbose ? "clean" : "",
                        verbose ? "forks" : "")
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private Page.Table table(String title, List<String> columns, List<CaseData> results) {
        Map<String, Function<CaseData, String>> keys = new LinkedHashMap<>();
        results.stream()
                .flatMap(result -> result.params().keySet().stream())
                .forEach(name -> keys.put(name, result -> result.params().getOrDefault(name, "")));
        Map<String, String> shared =
                new LinkedHashMap<>(results.size() > 1 ? results.get(0).params() : Map.of());
        results.forEach(result -> shared.entrySet().retainAll(result.params().entrySet()));
        keys.keySet().removeAll(shared.keySet());
        if (results.stream().anyMatch(result -> result.mode().threads() > 1)) {
            keys.put(
                    ModeData.THREADS_PARAM,
                    result -> Integer.toString(result.mode().threads()));
        }
        if (results.stream().anyMatch(result -> result.mode().calls() > 1)) {
            keys.put("(batch)", result -> Integer.toString(result.mode().calls()));
        }
        if (results.stream().anyMatch(result -> !result.variant().isEmpty())) {
            keys.put("JVM", CaseData::variant);
        }
        boolean compared = !run.smoke()
                && results.stream()
                        .anyMatch(result -> baselines.comparison(result).isPresent());
        boolean ranked = results.stream().anyMatch(result -> !ranks.of(result).isEmpty());
        List<String> header = Stream.of(
                        List.of(Labels.of(title, shared, "")),
                        keys.keySet(),
                        columns,
                        compared ? List.of("vs baseline") : List.<String>of(),
                        ranked ? List.of("rank") : List.<String>of())
                .flatMap(Collection::stream)
                .toList();
        List<Page.Row> rows = new ArrayList<>();
        for (CaseData result : results) {
            List<Integer> marks = footnotes.of(result);
            baselines
                    .comparison(result)
                    .filter(comparison -> compared && !comparison.reason().isEmpty())
                    .ifPresent(comparison -> marks.add(footnotes.add("No verdict: " + comparison.reason() + ".", "")));
            baselines.comparison(result).ifPresent(comparison -> marks.addAll(footnotes.ofMethod(comparison)));
            ranks.remark(result).ifPresent(remark -> marks.add(footnotes.add(remark, "")));
            List<String> cells = new ArrayList<>(List.of(
                    (run.ofTasks() ? result.benchmark() : Labels.method(result.benchmark())) + Footnotes.marks(marks)));
            keys.values().forEach(key -> cells.add(key.apply(result)));
            cells.addAll(result.ok() ? figures(result) : List.of("failed"));
            if (compared && result.ok()) {
                cells.add(baselines.words(result));
            }
            if (ranked && result.ok()) {
                cells.add(ranks.of(result));
            }
            cells.addAll(Collections.nCopies(header.size() - cells.size(), ""));
            rows.add(new Page.Row(
                    cells,
                    !result.ok() ? Page.Tone.BAD : result.warnings().isEmpty() ? Page.Tone.PLAIN : Page.Tone.DOUBTFUL));
        }
        return new Page.Table(header, 1 + keys.size(), compared || ranked, rows);
    }

    private List<String> figures(CaseData result) {
        if (run.smoke()) {
            return List.of(Units.time(result.raw(), 2));
        }
        int digits = Math.min(3, Units.digitsFor(result.time()));
        List<String> cells = new ArrayList<>(List.of(result.headline()));
        if (result.mode().is(Mode.LATENCY)) {
            columns(result)
                    .subList(1, 7)
                    .forEach(name ->
                            cells.add(Optional.ofNullable(result.latencyNs().get(name))
                                    .map(nanos -> Units.figure(nanos, result.mode(), 3))
                                    .orElse("")));
            cells.add(Wording.bytes(result.bytesPerOp()));
        } else {
            if (gauged) {
                Double cycles = result.figures().cyclesPerOp();
                cells.add(cycles == null ? "n/a" : Units.large(cycles, digits));
            }
            if (withCpu) {
                Double cpu = result.figures().cpuNs();
                cells.add(cpu == null ? "n/a" : Units.time(cpu, digits));
            }
            cells.add(Units.figure(result.withGc(), result.mode(), digits));
            cells.addAll(
                    !verbose
                            ? List.of(Wording.bytes(result.bytesPerOp()))
                            : List.of(
                                    Units.figure(result.raw(), result.mode(), digits),
                                    Wording.bytes(result.bytesPerOp()),
                                    new CaseNoise(result).knowsClean()
                                            ? Math.round(100.0
                                                            * (double) result.counts()
                                                                    .cleanSamples()
                                                            / Math.max(
                                                                    1,
                                                                    result.counts()
                                                                            .samples()))
                                                    + "%"
                                            : "n/a"));
        }
        int used = result.usedForks().size();
        if (verbose) {
            cells.add(
                    used == result.forks().size()
                            ? Integer.toString(used)
                            : used + "/" + result.forks().size());
        }
        return cells;
    }
}
