package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Startup;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Parsers;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row for each case, as RFC 4180 has it, with times in nanoseconds for one operation. */
final class CsvFormat {
    private CsvFormat() {}

    static void write(RunData run, Writer out) throws IOException {
        BaselineIndex baselines = new BaselineIndex(run);
        Map<String, Function<CaseData, @Nullable Object>> columns = identity(run);
        columns.put("time_ns", result -> result.ok() ? result.time().value() : null);
        columns.put("low_ns", result -> result.ok() ? result.time().low() : null);
        columns.put("high_ns", result -> result.ok() ? result.time().high() : null);
        columns.put("with_gc_ns", each -> each.figures().withGcNs());
        columns.put("raw_ns", each -> each.figures().rawNs());
        columns.put(
                "ops_per_second",
                result -> result.ok()
                        ? result.mode().threads() * 1e9 / result.time().value()
                        : null);
        columns.put("bytes_per_op", CaseData::bytesPerOp);
        columns.put("forks", result -> result.usedForks().size());
        run.results().stream()
                .flatMap(result -> result.latencyNs().keySet().stream())
                .forEach(name ->
                        columns.put(name + "_ns", result -> result.latencyNs().get(name)));
        run.results().stream()
                .flatMap(result -> result.metrics().stream())
                .map(Metric::name)
                .forEach(name -> columns.put(
                        "per_op:" + name,
                        result -> result.metrics().stream()
                                .filter(metric -> metric.name().equals(name))
                                .map(Metric::perOp)
                                .findFirst()
                                .orElse(null)));
        Map<String, Function<ComparisonData, Object>> compared = new LinkedHashMap<>();
        compared.put(
                "baseline",
                each -> Labels.of(
                        each.baseline().benchmark(), Map.of(), each.baseline().variant()));
        compared.put("ratio", each -> each.ratio().value());
        compared.put("ratio_low", each -> each.ratio().low());
        compared.put("ratio_high", each -> each.ratio().high());
        compared.put("verdict", each -> Parsers.spell(each.verdict()));
        compared.forEach((name, column) -> columns.put(
                name, result -> baselines.comparison(result).map(column).orElse(null)));
        columns.put(
                "warnings",
                result -> result.warnings().stream()
                        .map(WarningData::id)
                        .distinct()
                        .collect(Collectors.joining(" ")));
        columns.put(
                "failure",
                result -> Optional.ofNullable(result.failure())
                        .map(Failure::cause)
                        .orElse(""));
        columns.put(
                "not_slower",
                result -> baselines
                        .comparison(result)
                        .map(each -> each.details().notSlower())
                        .orElse(null));
        if (run.results().stream().anyMatch(result -> result.work().isPresent())) {
            addWork(columns, baselines);
        }
        addAnswers(columns, baselines);
        writeResults(run, columns, out);
        writeUnmeasured(run, columns, compared, out);
    }

    /** The rows of the cases that have no result of their own. */
    private static void writeUnmeasured(
            RunData run, Map<String, ?> columns, Map<String, Function<ComparisonData, Object>> compared, Writer out)
            throws IOException {
        Map<CaseId, Map<String, Object>> unmeasured = new LinkedHashMap<>();
        Set<CaseId> measured = run.results().stream().map(CaseData::key).collect(Collectors.toSet());
        run.unmatched().stream()
                .filter(each -> !measured.contains(each.id()))
                .forEach(each -> unmeasured.put(each.id(), Map.of("status", Parsers.spell(each.reason()))));
        run.unchanged().forEach(each -> unmeasured.put(each.id(), Map.of("status", "unchanged", "verdict", "same")));
        for (ComparisonData part : parts(run).toList()) {
            Map<String, Object> cells = new HashMap<>();
            compared.forEach((name, column) -> cells.put(name, column.apply(part)));
            cells.put("variant", part.variant());
            unmeasured.put(part.id(), cells);
        }
        for (Map.Entry<CaseId, Map<String, Object>> each : unmeasured.entrySet()) {
            Map<String, Object> cells = new HashMap<>(each.getValue());
            cells.put("benchmark", each.getKey().benchmark());
            each.getKey().params().forEach((name, value) -> cells.put("param:" + name, value));
            out.write(row(columns.keySet().stream().map(name -> cells.getOrDefault(name, ""))));
        }
    }

    /** Writes counts that have no times. */
    static void writeWork(RunData run, Writer out) throws IOException {
        Map<String, Function<CaseData, @Nullable Object>> columns = identity(run);
        addWork(columns, new BaselineIndex(run));
        columns.put(
                "failure",
                result -> Optional.ofNullable(result.failure())
                        .map(Failure::cause)
                        .orElse(""));
        addAnswers(columns, new BaselineIndex(run));
        writeResults(run, columns, out);
        writeUnmeasured(run, columns, Map.of(), out);
    }

    private static void addAnswers(Map<String, Function<CaseData, @Nullable Object>> columns, BaselineIndex baselines) {
        columns.put(
                "answers",
                result -> baselines
                        .comparison(result)
                        .map(each -> Parsers.spell(each.effects().answers()))
                        .orElse(null));
    }

    private static Map<String, Function<CaseData, @Nullable Object>> identity(RunData run) {
        Map<String, Function<CaseData, @Nullable Object>> columns = new LinkedHashMap<>();
        columns.put("benchmark", CaseData::benchmark);
        params(run)
                .forEach(name ->
                        columns.put("param:" + name, result -> result.params().get(name)));
        columns.put("variant", CaseData::variant);
        columns.put("mode", result -> result.mode().label());
        columns.put("threads", result -> result.mode().threads());
        columns.put("status", result -> Parsers.spell(result.status()));
        return columns;
    }

    private static void addWork(Map<String, Function<CaseData, @Nullable Object>> columns, BaselineIndex baselines) {
        Map<String, Function<Work, Object>> counts = new LinkedHashMap<>();
        counts.put("bytecodes", work -> Units.plain(work.bytecodes()));
        counts.put("objects", Work::objects);
        counts.put("bytes", work -> Units.plain(work.bytes()));
        counts.put("locks", Work::locks);
        counts.put("exceptions", Work::exceptions);
        counts.put("exact", Work::exact);
        counts.forEach((name, column) ->
                columns.put("work_" + name, result -> result.work().map(column).orElse(null)));
        Function<CaseData, Optional<WorkChange>> change = result ->
                baselines.comparison(result).map(each -> each.details().work());
        columns.put(
                "work_ratio",
                result -> change.apply(result).map(WorkChange::ratio).orElse(null));
        columns.put(
                "work_verdict",
                result -> change.apply(result)
                        .map(work -> Parsers.spell(work.verdict()))
                        .orElse(null));
        columns.put(
                "retained_bytes",
                result ->
                        result.work().map(Work::retainedBytes).map(Units::plain).orElse(null));
        columns.put(
                "state_bytes",
                result -> result.work()
                        .map(Work::state)
                        .map(state -> Units.plain(state.bytes()))
                        .orElse(null));
        columns.put(
                "startup_classes",
                result -> result.work().map(Work::startup).map(Startup::classes).orElse(null));
        columns.put(
                "startup_bytecodes",
                result -> result.work()
                        .map(Work::startup)
                        .map(startup -> Units.plain(startup.bytecodes()))
                        .orElse(null));
    }

    private static void writeResults(RunData run, Map<String, Function<CaseData, @Nullable Object>> columns, Writer out)
            throws IOException {
        out.write(row(columns.keySet().stream()));
        for (CaseData result : run.results()) {
            out.write(
                    row(columns.values().stream().map(column -> Objects.requireNonNullElse(column.apply(result), ""))));
        }
    }

    /** The comparisons of groups' members and of percentiles, which have a verdict but no result of their own. */
    private static Stream<ComparisonData> parts(RunData run) {
        return run.comparisons().stream().filter(each -> each.params().containsKey(ModeData.MEMBER_PARAM));
    }

    static List<String> params(RunData run) {
        return Stream.of(
                        run.results().stream().map(CaseData::params),
                        run.unchanged().map(ComparisonData::params),
                        parts(run).map(ComparisonData::params),
                        run.unmatched().stream().map(Unmatched::params))
                .flatMap(each -> each)
                .flatMap(params -> params.keySet().stream())
                .distinct()
                .toList();
    }

    static String row(Stream<?> cells) {
        return row(cells, ",");
    }

    static String row(Stream<?> cells, String separator) {
        return cells.map(CsvFormat::cell).collect(Collectors.joining(separator, "", "\r\n"));
    }

    /**
     * A spreadsheet would run text that begins like a formula, so that gets an apostrophe first. It may also split cells at a
     * semicolon or a tab, which would lay a formula bare. Jackson's writer cannot be told to quote those.
     */
    private static String cell(Object value) {
        if (value instanceof Double number && !number.isNaN()) {
            return Units.plain(new BigDecimal(number, new MathContext(7)).doubleValue());
        }
        String text = value.toString();
        String inert =
                text.matches("(?s)\\s*[=+@-].*|[\\t\\r].*") && !text.matches("[+-]\\d+(\\.\\d+)?") ? "'" + text : text;
        return inert.matches("(?s).*[\",;\\t\\r\\n].*") ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }
}
