package dev.mark9.internal.common.data;

import dev.mark9.internal.fork.platform.TestProtocol;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names for cases. */
public final class Labels {
    /** What follows the name of a unit test, in that of its cold start. */
    public static final String STARTUP = " (" + ModeData.STARTUP + ")";

    private Labels() {}

    public static String of(String benchmark, Map<String, String> params, String variant) {
        StringBuilder label = new StringBuilder(benchmark);
        params.forEach(
                (name, value) -> label.append(' ').append(name).append('=').append(value));
        return visible(variant.isEmpty() ? label.toString() : label + " [" + variant + "]");
    }

    /** {@code Class.method}, without the package. */
    public static String brief(String benchmark) {
        return benchmark.substring(benchmark.lastIndexOf('.', benchmark.lastIndexOf('.') - 1) + 1);
    }

    /** Names benchmarks briefly, except those whose classes have one simple name among these. */
    public static UnaryOperator<String> shortest(Stream<String> benchmarks) {
        Map<String, Long> namesakes = benchmarks
                .map(Labels::owner)
                .distinct()
                .collect(Collectors.groupingBy(Labels::method, Collectors.counting()));
        return benchmark -> namesakes.getOrDefault(method(owner(benchmark)), 1L) > 1 ? benchmark : brief(benchmark);
    }

    /** A commit's id, as short as people write it. Any other name of a commit stays whole. */
    public static String commit(String id) {
        return id.matches("\\p{XDigit}{40,64}") ? id.substring(0, 10) : id;
    }

    /** {@code pkg.Class}. */
    public static String owner(String benchmark) {
        return benchmark.substring(0, Math.max(0, benchmark.lastIndexOf('.')));
    }

    /** The regular expression that chooses a test by its name in a result. A class's set-up runs only with the class's tests. */
    public static String patternOfTest(String label) {
        String name = label.replace(STARTUP, "").replaceFirst(" \\(\\d+\\)$", "");
        return ("^" + name.replace(TestProtocol.SETUP, "").replaceAll("[^\\w ]", "\\\\$0"))
                + (name.endsWith(TestProtocol.SETUP) ? "" : "$");
    }

    public static String method(String benchmark) {
        return benchmark.substring(benchmark.lastIndexOf('.') + 1);
    }

    /** The text with its control characters spelled out, so that it stays on one line and cannot drive a terminal. */
    public static String visible(String text) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> out.append(Character.isISOControl(c) ? String.format(Locale.ROOT, "\\u%04x", (int) c) : c);
            }
        }
        return out.toString();
    }
}
