package dev.mark9.internal.common.data;

import java.util.Map;
import java.util.Set;

/**
 * What is known of a case before it runs.
 *
 * @param variant the side's label
 * @param environment its index among the run's environments
 * @param forks how many the benchmark itself has fixed; 0 if it has not
 */
public record CaseInfo(
        String benchmark,
        Map<String, String> params,
        String variant,
        int environment,
        double operationsPerCall,
        Set<String> ignoredWarnings,
        ModeData mode,
        int forks) {

    public CaseId id() {
        return new CaseId(benchmark, params, variant);
    }

    public String label() {
        return Labels.of(benchmark, params, variant);
    }
}
