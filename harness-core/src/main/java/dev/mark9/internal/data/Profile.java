package dev.mark9.internal.data;

import dev.mark9.internal.settings.Parsers;
import dev.mark9.internal.settings.ProfileKind;
import java.util.List;
import java.util.Map;

/**
 * What an extra fork found out about a case's steady state.
 *
 * @param kind {@code jfr}, {@code inlining} or {@code asm}
 * @param file where all of it is kept; empty if there is nothing
 * @param text a listing, or why there is none
 * @param stacks the samples of each stack, whose frames are joined by semicolons from the outermost
 */
public record Profile(String kind, String file, List<Ranking> rankings, String text, Map<String, Long> stacks) {
    /** The largest parts of a whole, as shares, largest first. */
    public record Ranking(String title, Map<String, Double> shares) {}

    public static Profile ofText(ProfileKind kind, String file, String text) {
        return new Profile(Parsers.spell(kind), file, List.of(), text, Map.of());
    }
}
