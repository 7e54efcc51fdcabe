package dev.mark9.internal.common.settings;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds what a mistyped name was meant to be. */
public final class Suggestions {
    private static final int SHOWN = 3;

    private Suggestions() {}

    /** A sentence, with a leading space, that offers the nearest candidates; empty if none is near. */
    public static String hint(String typed, Collection<String> candidates) {
        String wanted = typed.toLowerCase(Locale.ROOT).replaceAll("[\\\\^$*()]", "");
        Map<String, Integer> distances = new TreeMap<>();
        candidates.forEach(name -> distances.put(name, distance(wanted, name.toLowerCase(Locale.ROOT))));
        int least = distances.values().stream().min(Integer::compare).orElse(Integer.MAX_VALUE);
        if (least > Math.max(1, (wanted.length() + 1) / 3)) {
            return "";
        }
        return distances.entrySet().stream()
                .filter(entry -> entry.getValue() == least)
                .limit(SHOWN)
                .map(Map.Entry::getKey)
                .collect(Collectors.joining(" or ", " Did you mean ", "?"));
    }

    /** The fewest edits that turn {@code typed} into some part of {@code name}. */
    private static int distance(String typed, String name) {
        int[] previous = new int[name.length() + 1];
        for (int i = 1; i <= typed.length(); i++) {
            int[] row = new int[previous.length];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replace = previous[j - 1] + (typed.charAt(i - 1) == name.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, 1 + Math.min(previous[j], row[j - 1]));
            }
            previous = row;
        }
        return Arrays.stream(previous).min().orElseThrow();
    }
}
