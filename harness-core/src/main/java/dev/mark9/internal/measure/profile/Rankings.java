package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.Profile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Picks the largest of many amounts. */
final class Rankings {
    private static final int RANKED = 8;
    private static final int MAX_STACKS = 400;

    private Rankings() {}

    static Profile.Ranking of(String title, Map<String, Long> amounts) {
        double total = (double) total(amounts);
        Map<String, Double> shares = new LinkedHashMap<>();
        largest(amounts, RANKED).forEach((name, amount) -> shares.put(name, (double) amount / total));
        return new Profile.Ranking(title, shares);
    }

    static Map<String, Long> largest(Map<String, Long> amounts, int count) {
        Map<String, Long> largest = new LinkedHashMap<>();
        amounts.entrySet().stream()
                .filter(entry -> entry.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(count)
                .forEach(entry -> largest.put(entry.getKey(), entry.getValue()));
        return largest;
    }

    static long total(Map<String, Long> amounts) {
        return amounts.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Stacks for a flame graph. A branch too thin to draw is counted to its caller, so the others keep their shares. */
    static Map<String, Double> folded(Map<String, ? extends Number> stacks) {
        Map<String, Double> inclusive = new HashMap<>();
        stacks.forEach((stack, amount) ->
                beginnings(stack).forEach(part -> inclusive.merge(part, amount.doubleValue(), Double::sum)));
        double least = stacks.values().stream().mapToDouble(Number::doubleValue).sum() / MAX_STACKS;
        Map<String, Double> kept = new TreeMap<>();
        stacks.forEach((stack, amount) -> beginnings(stack)
                .filter(part -> inclusive.getOrDefault(part, 0.0) >= least)
                .findFirst()
                .ifPresent(part -> kept.merge(part, amount.doubleValue(), Double::sum)));
        return kept;
    }

    static Map<String, Long> foldedCounts(Map<String, Long> stacks) {
        Map<String, Long> counts = new TreeMap<>();
        folded(stacks).forEach((stack, amount) -> counts.put(stack, Math.round(amount)));
        return counts;
    }

    /** A stack, and then each of its callers' stacks. */
    private static Stream<String> beginnings(String stack) {
        return Stream.iterate(
                stack, part -> !part.isEmpty(), part -> part.substring(0, Math.max(0, part.lastIndexOf(';'))));
    }
}
