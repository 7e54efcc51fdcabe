package dev.mark9.corpus.benchmarks;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded inputs that look like those of real programs. */
final class Data {
    private static final List<String> WORDS = List.of(
            ("the order was shipped from our warehouse on time and arrived with every item in good condition although one"
                            + " customer asked for a refund because parcel 4711 held 12 blue mugs instead of green")
                    .split(" ", -1));

    private Data() {}

    static String text(int seed, int words) {
        return new Random(seed)
                .ints(words, 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(Collectors.joining(" "));
    }

    static byte[] bytes(int words) {
        return text(1, words).getBytes(StandardCharsets.UTF_8);
    }

    static List<Map<String, Object>> orders(int count) {
        Random random = new Random(2);
        List<Map<String, Object>> orders = new ArrayList<>();
        for (int id = 0; id < count; id++) {
            Map<String, Object> order = new LinkedHashMap<>();
            order.put("id", id);
            order.put("customer", text(id, 2));
            order.put("total", random.nextInt(100_000) / 100.0);
            order.put("paid", random.nextBoolean());
            order.put("tags", new ArrayList<>(List.of(text(id + 1, 3).split(" ", -1))));
            orders.add(order);
        }
        return orders;
    }

    /** So many copies of a template, each with a number and some words for its {@code %1$d} and {@code %2$s}. */
    static String repeat(int count, String template) {
        return IntStream.range(0, count)
                .mapToObj(i -> String.format(Locale.ROOT, template, i, text(i, 6)))
                .collect(Collectors.joining());
    }
}
