package dev.mark9.internal.common.data;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What a case is known by.
 *
 * @param variant its side's label: {@code old}, {@code new}, a JVM's name, or empty
 */
public record CaseId(String benchmark, Map<String, String> params, String variant) {
    /** The same case on another side. */
    public CaseId on(String side) {
        return new CaseId(benchmark, params, side);
    }

    public String label() {
        return Labels.of(benchmark, params, variant);
    }

    /** Whether it is the cold start of another case, with that one's set-up. */
    public boolean isStartup() {
        return ModeData.STARTUP.equals(params.get(ModeData.MODE_PARAM));
    }

    /** The same case in a clean JVM; empty unless it is one in a dirty JVM. */
    public Optional<CaseId> clean() {
        Map<String, String> others = new LinkedHashMap<>(params);
        if (others.replace(ModeData.JVM_PARAM, ModeData.DIRTY, ModeData.CLEAN)) {
            return Optional.of(new CaseId(benchmark, others, variant));
        }
        return variant.matches("(.* )?" + ModeData.DIRTY)
                ? Optional.of(on(variant.substring(0, variant.length() - ModeData.DIRTY.length()) + ModeData.CLEAN))
                : Optional.empty();
    }
}
