package dev.mark9.internal.common.data;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.Trait;
import java.util.LinkedHashMap;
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
 * @param findings in a comparison of tests, the causes of the changes in their work, the most important first
 * @param differentAnswers in a run, the winners among rivals that may have won by giving another answer
 * @param sourcePaths in a comparison of commits, the path in the repository of each method's source file that a cause names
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
        List<String> differences,
        @JsonUnwrapped Coverage coverage,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Finding> findings,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<DifferentAnswer> differentAnswers,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> sourcePaths) {
    public static final int FORMAT_VERSION = 1;

    public RunData {
        settings = masked(settings);
        differences = Objects.requireNonNullElse(differences, List.of());
        findings = Objects.requireNonNullElse(findings, List.of());
        differentAnswers = Objects.requireNonNullElse(differentAnswers, List.of());
        sourcePaths = Objects.requireNonNullElse(sourcePaths, Map.of());
    }

    /** One without what is added after the measuring. */
    public RunData(
            int formatVersion,
            RunInfo run,
            boolean complete,
            Environment environment,
            List<Environment> environments,
            Map<String, Object> settings,
            List<CaseData> results,
            List<ComparisonData> comparisons,
            List<Unmatched> unmatched,
            List<String> differences,
            Coverage coverage,
            List<Finding> findings) {
        this(
                formatVersion,
                run,
                complete,
                environment,
                environments,
                settings,
                results,
                comparisons,
                unmatched,
                differences,
                coverage,
                findings,
                List.of(),
                Map.of());
    }

    public RunData annotated(List<DifferentAnswer> answers, Map<String, String> paths) {
        return new RunData(
                formatVersion,
                run,
                complete,
                environment,
                environments,
                settings,
                results,
                comparisons,
                unmatched,
                differences,
                coverage,
                findings,
                answers,
                paths);
    }

    private static Map<String, Object> masked(Map<String, Object> settings) {
        Map<String, Object> masked = new LinkedHashMap<>(settings);
        masked.replaceAll((name, value) -> value instanceof List<?> several
                ? several.stream()
                        .map(each -> each instanceof String text ? Options.masked(name, text) : each)
                        .toList()
                : value instanceof String text ? Options.masked(name, text) : value);
        return masked;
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
                differences,
                coverage,
                findings,
                differentAnswers,
                sourcePaths);
    }

    public RunData withComparisons(List<ComparisonData> others) {
        return new RunData(
                formatVersion,
                run,
                complete,
                environment,
                environments,
                settings,
                results,
                others,
                unmatched,
                differences,
                coverage,
                findings,
                differentAnswers,
                sourcePaths);
    }

    public RunData withFindings(List<Finding> others) {
        return new RunData(
                formatVersion,
                run,
                complete,
                environment,
                environments,
                settings,
                results,
                comparisons,
                unmatched,
                differences,
                coverage,
                others,
                differentAnswers,
                sourcePaths);
    }

    /** A copy with more findings before its own, and more notices. */
    public RunData withGrowth(List<Finding> grown, List<String> notices) {
        return with(
                        new Coverage(
                                coverage.changedMethods(),
                                joined(coverage.notices(), notices),
                                coverage.unusedModules(),
                                coverage.baseHasBenchmarks(),
                                coverage.change()),
                        unmatched)
                .withFindings(joined(grown, findings));
    }

    /** A copy with the cases of a later stage of the same comparison. */
    public RunData plus(RunData later) {
        return with(coverage.with(coverage.change().plus(later.coverage.change())), joined(unmatched, later.unmatched))
                .withResults(joined(results, later.results))
                .withComparisons(joined(comparisons, later.comparisons));
    }

    private RunData with(Coverage covered, List<Unmatched> oneSided) {
        return new RunData(
                formatVersion,
                run,
                complete,
                environment,
                environments,
                settings,
                results,
                comparisons,
                oneSided,
                differences,
                covered,
                findings,
                differentAnswers,
                sourcePaths);
    }

    private static <T> List<T> joined(List<T> some, List<T> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }

    /** The findings that are inputs on which work grows too fast. */
    public List<Finding> grown() {
        return findings.stream().filter(finding -> finding.growth() != null).toList();
    }

    /** The same, as what was known of a run that did not end. */
    public RunData unfinished() {
        return new RunData(
                formatVersion,
                run,
                false,
                environment,
                environments,
                settings,
                results,
                comparisons,
                unmatched,
                differences,
                coverage,
                findings,
                differentAnswers,
                sourcePaths);
    }

    /** The cases that it stands for beside other runs. Those of a comparison are its new side's, with no side in their ids. */
    public Map<CaseId, CaseData> current() {
        Map<CaseId, CaseData> cases = new LinkedHashMap<>();
        if (run.isComparison()) {
            results.stream()
                    .filter(result -> !result.variant().equals("old"))
                    .forEach(result -> cases.put(result.key(), result));
        } else {
            results.forEach(result -> cases.put(result.id(), result));
        }
        return cases;
    }

    /** The cases of a comparison that were not measured, because they run no changed code. */
    public Stream<ComparisonData> unchanged() {
        return comparisons.stream().filter(ComparisonData::isUnchanged);
    }

    /** The options that decide what fails its gate, as they were given. */
    public Settings gateSettings() {
        Settings gate = Settings.DEFAULTS;
        for (Option<?> option : Options.with(Trait.JUDGING)) {
            Object value = settings.getOrDefault(option.camelName(), List.of());
            for (Object text : value instanceof List<?> several ? several : List.of(value)) {
                gate = gate.with(option, text.toString());
            }
        }
        return gate;
    }

    /** Whether its cases are lambdas, whose names are free text. */
    public boolean ofTasks() {
        return run.command().equals(RunInfo.TASKS);
    }

    /** What its benchmarks are called in tables. */
    public UnaryOperator<String> names() {
        return ofTasks()
                ? name -> name
                : Labels.shortest(Stream.of(
                                results.stream().map(CaseData::benchmark),
                                unchanged().map(ComparisonData::benchmark),
                                unmatched.stream().map(Unmatched::benchmark))
                        .flatMap(names -> names));
    }

    /** Whether it is a comparison of a project's unit tests. */
    public boolean ofTests() {
        return run.isComparison() && setting(Options.TESTS.camelName()).equals("true");
    }

    /** Whether all its cases have times. Those of {@code count} and of {@code --work-only} have only their work, and so do most tests. */
    public boolean isTimed() {
        return !ofTests() && !isWorkOnly();
    }

    public boolean isWorkOnly() {
        return setting(Options.WORK_ONLY.camelName()).equals("true");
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
