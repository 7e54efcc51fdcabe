package dev.mark9.internal.common.data;

import java.util.Map;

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
}
