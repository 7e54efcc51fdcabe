package dev.mark9.internal.profile;

import dev.mark9.internal.data.Profile;
import java.util.LinkedHashMap;
import java.util.Map;

/** Picks the largest of many amounts. */
final class Rankings {
    private static final int RANKED = 8;
    static final int MAX_STACKS = 400;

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
}
