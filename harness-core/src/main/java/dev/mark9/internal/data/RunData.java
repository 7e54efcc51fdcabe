package dev.mark9.internal.data;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A result file.
 *
 * @param complete false if the run was interrupted
 * @param environment the first of {@code environments}
 * @param environments one for each JVM and set of JVM arguments that was used
 * @param differences in a live comparison, what differs between the files that the two sides run
 */
public record RunData(
        int formatVersion,
        RunInfo run,
        boolean complete,
        Environment environment,
        List<Environment> environments,
        Map<String, Object> settings,
        List<CaseData> results,
        List<ComparisonData> comparisons,
        List<Unmatched> unmatched,
        List<String> differences) {
    public static final int FORMAT_VERSION = 1;

    public RunData {
        differences = Objects.requireNonNullElse(differences, List.of());
    }

    public Environment environmentOf(CaseData result) {
        return environments.get(result.environment());
    }

    public String setting(String name) {
        return String.valueOf(settings.getOrDefault(name, ""));
    }

    /** The procedure that gave its figures: one of Mark9's methods, or {@code jmh}. */
    public String method() {
        return setting("method").isEmpty()
                ? "adaptive"
                : setting("method").strip().toLowerCase(Locale.ROOT);
    }

    public RunData withResults(List<CaseData> others) {
        return new RunData(
                formatVersion,
                run,
                complete,
                environment,
                environments,
                settings,
                others,
                comparisons,
                unmatched,
                differences);
    }

    /** Whether its cases are lambdas, whose names are free text. */
    public boolean ofTasks() {
        return run.command().equals(RunInfo.TASKS);
    }

    /** What its benchmarks are called in tables. */
    public UnaryOperator<String> names() {
        return ofTasks()
                ? name -> name
                : Labels.shortest(Stream.concat(
                        results.stream().map(CaseData::benchmark),
                        unmatched.stream().map(Unmatched::benchmark)));
    }

    public boolean smoke() {
        return setting("preset").equalsIgnoreCase("smoke");
    }

    /** The geometric mean of the comparisons' ratios. */
    public double meanRatio() {
        return Math.exp(comparisons.stream()
                .mapToDouble(each -> Math.log(each.ratio().value()))
                .average()
                .orElse(0));
    }
}
