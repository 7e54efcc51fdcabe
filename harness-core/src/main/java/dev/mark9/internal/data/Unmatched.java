package dev.mark9.internal.data;

import java.util.Map;
import java.util.Objects;

/**
 * A case that a comparison could not judge.
 *
 * @param reason {@code added}, {@code removed} or {@code failed}
 * @param detail why it is taken for added although both sides have the benchmark; otherwise empty
 */
public record Unmatched(String benchmark, Map<String, String> params, String reason, String detail) {
    public Unmatched {
        detail = Objects.requireNonNullElse(detail, "");
    }

    public Unmatched(String benchmark, Map<String, String> params, String reason) {
        this(benchmark, params, reason, "");
    }
}
