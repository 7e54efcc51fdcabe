package dev.mark9.internal.measure.count;

import dev.mark9.internal.common.data.Leak;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What each field of the user's holds at one moment, by its name. */
record Holders(Map<String, Holder> fields) {
    /** An array that grows by half whenever it is full can grow by this much less in one batch than in the one before. */
    private static final double UNEVEN = 4;

    /**
     * One field.
     *
     * @param parent that through which its first owner is reached; empty if there is none
     * @param owners the objects that have it
     */
    record Holder(String parent, long owners, long bytes) {}

    private static final Holder ABSENT = new Holder("", 0, 0);

    /** Reads the {@link Inspector}'s answer. */
    static Holders of(List<String> words) {
        Map<String, Holder> fields = new LinkedHashMap<>();
        for (int i = 0; i < words.size(); i += 4) {
            fields.put(
                    words.get(i),
                    new Holder(words.get(i + 1), Long.parseLong(words.get(i + 2)), Long.parseLong(words.get(i + 3))));
        }
        return new Holders(fields);
    }

    private Holder get(String field) {
        return fields.getOrDefault(field, ABSENT);
    }

    /** By how much all together have grown. */
    long growthSince(Holders earlier) {
        return fields.isEmpty() || earlier.fields.isEmpty()
                ? 0
                : fields.values().stream().mapToLong(Holder::bytes).sum()
                        - earlier.fields.values().stream()
                                .mapToLong(Holder::bytes)
                                .sum();
    }

    /** The leak that three moments show, with so many calls between each and the next; empty unless it has gone on growing. */
    static Optional<Leak> leak(Holders first, Holders second, Holders third, long calls, double operationsPerCall) {
        long growth = third.growthSince(second);
        if (growth < calls || (double) growth * UNEVEN < (double) second.growthSince(first)) {
            return Optional.empty();
        }
        String field = Collections.max(
                third.fields.keySet(), Comparator.comparingLong(name -> third.get(name).bytes - first.get(name).bytes));
        // A field of the leaked objects grows with them. The one that holds them all has no more owners than before.
        while (third.get(field).owners > first.get(field).owners
                && !third.get(field).parent.isEmpty()) {
            field = third.get(field).parent;
        }
        String root = field;
        while (!third.get(root).parent.isEmpty()) {
            root = third.get(root).parent;
        }
        return Optional.of(new Leak(
                field,
                root,
                (double) third.growthSince(first) / (2.0 * (double) calls * operationsPerCall),
                2 * calls));
    }
}
