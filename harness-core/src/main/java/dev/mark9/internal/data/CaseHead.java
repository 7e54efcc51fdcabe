package dev.mark9.internal.data;

import java.util.Map;
import java.util.Set;

/**
 * What is known of a case before it runs.
 *
 * @param variant the side's label
 * @param environment its index among the run's environments
 */
public record CaseHead(
        String benchmark,
        Map<String, String> params,
        String variant,
        int environment,
        int operationsPerCall,
        Set<String> ignoredWarnings) {

    public String label() {
        return Labels.of(benchmark, params, variant);
    }
}
