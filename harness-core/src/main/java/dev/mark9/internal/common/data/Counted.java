package dev.mark9.internal.common.data;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What counting found of one case.
 *
 * @param id the case, on no side
 * @param older its work on the old side, or on the only one
 * @param whyNot why it has no counts, as a clause; empty if it has
 * @param seconds what counting it took
 * @param failed null unless a fork failed
 * @param contained whether its set-up and its calls were seen to touch no file, port, process or other thread
 */
public record Counted(
        CaseId id,
        @Nullable Work older,
        @Nullable Work newer,
        @Nullable WorkChange change,
        String whyNot,
        double seconds,
        @Nullable Failed failed,
        Effects effects,
        boolean contained) {
    public Counted {
        effects = Objects.requireNonNullElse(effects, Effects.NONE);
    }

    public Counted(
            CaseId id,
            @Nullable Work older,
            @Nullable Work newer,
            @Nullable WorkChange change,
            String whyNot,
            double seconds,
            @Nullable Failed failed) {
        this(id, older, newer, change, whyNot, seconds, failed, Effects.NONE, false);
    }

    public Counted with(Effects seen) {
        return new Counted(id, older, newer, change, whyNot, seconds, failed, seen, contained);
    }

    public Counted contained(boolean seen) {
        return new Counted(id, older, newer, change, whyNot, seconds, failed, effects, seen);
    }

    /**
     * A fork's failure.
     *
     * @param side 0 for the old or the only one, and 1 for the new
     * @param unlinked whether the old side only lacks something that the benchmark uses
     */
    public record Failed(int side, Failure failure, boolean unlinked) {}

    public Counted(CaseId id, Work older, @Nullable Work newer, @Nullable WorkChange change, double seconds) {
        this(id, older, newer, change, "", seconds, null);
    }

    public static Counted not(CaseId id, String whyNot, double seconds, @Nullable Failed failed) {
        return new Counted(id, null, null, null, whyNot, seconds, failed);
    }
}
