package dev.mark9.internal.define.model;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a benchmark declares about how it is to be run and read. */
public record Traits(
        boolean baseline,
        int operationsPerCall,
        List<String> jvmArgs,
        Set<String> ignoredWarnings,
        ModeSettings modeSettings,
        Optional<IterationSettings> jmh) {
    public static final Traits PLAIN = new Traits(false, 1, List.of(), Set.of(), ModeSettings.PLAIN, Optional.empty());
}
