package dev.mark9.internal.define.model;

import dev.mark9.internal.fork.worker.protocol.Values;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A parameter of a benchmark.
 *
 * @param type its type's name
 * @param constants an enum's constants; empty for any other type
 * @param sources methods that give more values, as {@code pkg.Class.method}
 */
public record Parameter(String name, String type, List<String> constants, List<String> values, List<String> sources) {
    private static final Pattern RANGE =
            Pattern.compile("\\s*(-?\\d{1,18})\\s*\\.\\.\\s*(-?\\d{1,18})\\s*(?:([+*])\\s*(\\d{1,18})\\s*)?");
    private static final int MAX_RANGE = 100_000;

    /** The values of a range of whole numbers, or any other text as it is. A range that never ends, or has no values, is left for {@link #reject}. */
    public List<String> expand(String text) {
        Matcher range = RANGE.matcher(text);
        if (!type.matches("(?i)(java.lang.)?(byte|short|int|integer|long|float|double)") || !range.matches()) {
            return List.of(text);
        }
        BigInteger last = new BigInteger(range.group(2));
        BigInteger step = new BigInteger(Objects.requireNonNullElse(range.group(4), "1"));
        boolean times = "*".equals(range.group(3));
        BigInteger first = new BigInteger(range.group(1));
        List<String> all = times && first.signum() <= 0
                ? List.of()
                : Stream.iterate(
                                first,
                                value -> value.compareTo(last) <= 0,
                                value -> times ? value.multiply(step) : value.add(step))
                        .limit(MAX_RANGE + 1)
                        .map(String::valueOf)
                        .toList();
        return all.isEmpty() || all.size() > MAX_RANGE ? List.of(text) : all;
    }

    /** Why the text is not a value of this parameter, if it is not. */
    public Optional<String> reject(String text) {
        if (!constants.isEmpty()) {
            return constants.contains(text)
                    ? Optional.empty()
                    : Optional.of("'" + text + "' is not one of " + String.join(", ", constants));
        }
        try {
            Values.convert(type, text);
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of("'" + text + "' is not a value of type " + type
                    + (text.contains("..") ? ", nor a rising range such as 1..8, 0..100+10 or 1..1024*2" : ""));
        }
    }

    /** The text without the spaces around it, unless they could be meant. */
    public String tidy(String text) {
        return Set.of("java.lang.String", "char", "java.lang.Character").contains(type) ? text : text.strip();
    }
}
