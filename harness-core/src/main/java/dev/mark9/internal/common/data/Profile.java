package dev.mark9.internal.common.data;

import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.ProfileKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What an extra fork found out about a case's steady state.
 *
 * @param kind the profiler's name
 * @param file where all of it is kept; empty if there is nothing
 * @param text a listing, or why there is none
 * @param stacks the samples of each stack, whose frames are joined by semicolons from the outermost
 * @param results what JMH would call its secondary results
 */
public record Profile(
        String kind, String file, List<Ranking> rankings, String text, Map<String, Long> stacks, List<Result> results) {
    /** The largest parts of a whole, as shares, largest first. */
    public record Ranking(String title, Map<String, Double> shares) {}

    /** One figure, with JMH's name and unit for it. */
    public record Result(String name, double value, String unit) {}

    public Profile {
        results = Objects.requireNonNullElse(results, List.of());
    }

    public static Profile ofText(ProfileKind kind, String file, String text) {
        return new Profile(Parsers.spell(kind), file, List.of(), text, Map.of(), List.of());
    }

    public static Profile ofResults(ProfileKind kind, List<Result> results, String text) {
        return new Profile(Parsers.spell(kind), "", List.of(), text, Map.of(), results);
    }
}
