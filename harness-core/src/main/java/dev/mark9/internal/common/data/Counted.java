package dev.mark9.internal.common.data;

import org.jspecify.annotations.Nullable;

/**
 * What counting found of one case of a comparison.
 *
 * @param id the case, on no side
 * @param whyNot why it has no counts, as a clause; empty if it has
 * @param seconds what counting it took
 */
public record Counted(
        CaseId id,
        @Nullable Work older,
        @Nullable Work newer,
        @Nullable WorkChange change,
        String whyNot,
        double seconds) {
    public static Counted not(CaseId id, String whyNot, double seconds) {
        return new Counted(id, null, null, null, whyNot, seconds);
    }
}
