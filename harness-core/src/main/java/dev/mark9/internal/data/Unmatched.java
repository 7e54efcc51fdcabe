package dev.mark9.internal.data;

import java.util.Map;

/**
 * A case that a comparison could not judge.
 *
 * @param reason {@code added}, {@code removed} or {@code failed}
 */
public record Unmatched(String benchmark, Map<String, String> params, String reason) {}
