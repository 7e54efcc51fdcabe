package dev.mark9.internal.data;

import java.util.List;
import java.util.Map;

/**
 * A result file.
 *
 * @param complete false if the run was interrupted
 * @param environment the first of {@code environments}
 * @param environments one for each JVM and set of JVM arguments that was used
 */
public record RunData(
        int formatVersion,
        RunHead run,
        boolean complete,
        Environment environment,
        List<Environment> environments,
        Map<String, Object> settings,
        List<CaseData> results,
        List<ComparisonData> comparisons,
        List<Unmatched> unmatched) {
    public static final int FORMAT_VERSION = 1;

    public Environment environmentOf(CaseData result) {
        return environments.get(result.environment());
    }

    public String setting(String name) {
        return String.valueOf(settings.getOrDefault(name, ""));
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
