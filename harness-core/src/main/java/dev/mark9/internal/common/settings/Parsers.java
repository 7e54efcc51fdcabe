package dev.mark9.internal.common.settings;

import dev.mark9.Threads;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/** Values as people type them. Each parser throws {@link IllegalArgumentException} with the rule that was broken. */
public final class Parsers {
    private static final Pattern QUANTITY =
            Pattern.compile("\\+?(\\d{1,18}(?:[.,]\\d{0,18})?|[.,]\\d{1,18})\\h*([^\\d\\h]*)");
    private static final Duration LONGEST = Duration.ofDays(365);

    public static final int MAX_THREADS = 4096;

    private Parsers() {}

    /** A time with its unit, such as {@code 500ms} or {@code 0.5 s}. */
    public static Duration duration(String text) {
        Matcher matcher = quantity(text, "write a time such as 500ms or 10s");
        BigDecimal number = number(matcher.group(1));
        long unit = switch (matcher.group(2).toLowerCase(Locale.ROOT)) {
            case "ns" -> 1;
            case "us", "µs", "μs" -> 1_000;
            case "ms", "msec", "millis" -> 1_000_000;
            case "s", "sec", "secs", "second", "seconds" -> 1_000_000_000;
            case "m", "min", "mins", "minute", "minutes" -> 60_000_000_000L;
            case "h", "hr", "hour", "hours" -> 3_600_000_000_000L;
            case "" -> {
                if (number.signum() != 0) {
                    throw new IllegalArgumentException(
                            "it is ambiguous without a unit; write " + number + "s or " + number + "ms");
                }
                yield 1;
            }
            default -> throw new IllegalArgumentException("the unit must be ns, us, ms, s, min or h");
        };
        BigDecimal nanos = number.multiply(BigDecimal.valueOf(unit));
        if (nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) > 0) {
            throw new IllegalArgumentException("it must be at most a year");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    static Duration positiveDuration(String text) {
        Duration duration = duration(text);
        if (duration.isZero()) {
            throw new IllegalArgumentException("it must be more than zero");
        }
        return duration;
    }

    /** Reads {@code 2}, {@code 2%} and {@code 2 %} alike, as 0.02. The bounds are in percent. */
    static Function<String, Double> percent(double min, double max) {
        return text -> {
            String rule = "write a percentage from " + plain(min) + "% to " + plain(max) + "%";
            Matcher matcher = quantity(text, rule);
            double percent = number(matcher.group(1)).doubleValue();
            if (!matcher.group(2).matches("%?") || percent < min || percent > max) {
                throw new IllegalArgumentException(rule);
            }
            return percent / 100;
        };
    }

    static Function<String, Integer> integer(int min, int max) {
        return text -> {
            if (!text.strip().matches("\\d{1,10}")
                    || Long.parseLong(text.strip()) < min
                    || Long.parseLong(text.strip()) > max) {
                throw new IllegalArgumentException("write a whole number from " + min + " to " + max);
            }
            return Integer.valueOf(text.strip());
        };
    }

    static List<Integer> threads(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(count -> count.strip().matches("(?i)max|cores")
                        ? Integer.valueOf(Threads.CORES)
                        : integer(1, MAX_THREADS).apply(count))
                .toList();
    }

    /** Calls in a second. Each is a number, or a number, a slash and a unit of time. */
    static List<Double> rates(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(rate -> {
                    String[] parts = rate.strip().split("\\s*/\\s*", 2);
                    Optional<Unit> unit = parts.length == 1 ? Optional.of(Unit.S) : Unit.find(parts[1]);
                    if (unit.isEmpty() || !parts[0].matches("[1-9]\\d{0,9}(\\.\\d+)?|0\\.\\d+")) {
                        throw new IllegalArgumentException(
                                "write calls per unit of time, such as 1000/s or 30/min, with no separators in the number");
                    }
                    double perSecond =
                            Double.parseDouble(parts[0]) * 1e9 / unit.get().nanos();
                    if (perSecond < 0.1 || perSecond > 1e7) {
                        throw new IllegalArgumentException("a rate must be from 6/min to 10000000/s");
                    }
                    return perSecond;
                })
                .toList();
    }

    /** {@code Annotation.attribute=value}, for the attributes of JMH's that no other option stands for. */
    static Map.Entry<String, String> jmhOverride(String text) {
        String[] parts = text.split("=", 2);
        String value = parts.length == 2 ? parts[1] : "";
        return Map.entry(
                parts[0],
                switch (parts[0]) {
                    case "Warmup.time", "Measurement.time" ->
                        positiveDuration(value).toNanos() + "ns";
                    case "Warmup.iterations", "Fork.value", "GroupThreads.value" ->
                        integer(0, 1_000_000).apply(value).toString();
                    case "Measurement.iterations",
                            "Warmup.batchSize",
                            "Measurement.batchSize",
                            "OperationsPerInvocation.value" ->
                        integer(1, Integer.MAX_VALUE).apply(value).toString();
                    case "Fork.jvmArgs", "Fork.jvmArgsPrepend", "Fork.jvmArgsAppend" -> value;
                    default ->
                        throw new IllegalArgumentException(
                                "name an attribute of Warmup, Measurement, Fork, GroupThreads or OperationsPerInvocation, as in Warmup.iterations=3");
                });
    }

    static Long seed(String text) {
        try {
            return Long.valueOf(text.strip());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("write a whole number", e);
        }
    }

    static Boolean bool(String text) {
        if (!text.strip().matches("(?i)true|false")) {
            throw new IllegalArgumentException("write true or false");
        }
        return Boolean.valueOf(text.strip());
    }

    static Pattern regex(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            String hint = text.startsWith("*") ? "; it matches anywhere in a name, so leave the * out" : "";
            throw new IllegalArgumentException("it is not a regular expression (" + e.getDescription() + ")" + hint, e);
        }
    }

    /** A file's name. */
    public static Path path(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("it must name a file");
        }
        return Path.of(text);
    }

    /** {@code regex=percent}, split at the last equals sign. */
    static Map.Entry<Pattern, Double> thresholdFor(String text) {
        int equals = text.lastIndexOf('=');
        if (equals <= 0) {
            throw new IllegalArgumentException("write a pattern and a percentage, as in Parser=10%");
        }
        return Map.entry(regex(text.substring(0, equals)), percent(0, 10_000).apply(text.substring(equals + 1)));
    }

    /** A pattern, and the same with a percentage if the text ends with one. Without, any slowdown is meant. */
    static Map.Entry<Pattern, Double> accepted(String text) {
        return text.matches("(?s).+=[^=]*%")
                ? thresholdFor(text)
                : Map.entry(regex(nonBlank(text)), Double.POSITIVE_INFINITY);
    }

    static String nonBlank(String text) {
        if (text.isBlank()) {
            throw new IllegalArgumentException("it must not be empty");
        }
        return text;
    }

    /** {@code name=v1,v2}, where {@code \,} is a comma inside a value. */
    static Map.Entry<String, List<String>> param(String text) {
        int equals = text.indexOf('=');
        if (equals <= 0) {
            throw new IllegalArgumentException("write name=value or name=value1,value2");
        }
        List<String> values = Arrays.stream(text.substring(equals + 1).split("(?<!\\\\),", -1))
                .map(value -> value.replace("\\,", ","))
                .toList();
        return Map.entry(text.substring(0, equals).strip(), values);
    }

    /** One constant of an enum, spelled in lower case with hyphens. */
    public static <E extends Enum<E>> Function<String, E> choice(Class<E> type) {
        return text -> Arrays.stream(type.getEnumConstants())
                .filter(constant -> spell(constant).equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("choose from "
                        + Arrays.stream(type.getEnumConstants())
                                .map(Parsers::spell)
                                .collect(Collectors.joining(", "))));
    }

    static <E extends Enum<E>> Function<String, List<E>> choices(Class<E> type) {
        return text -> Arrays.stream(text.split(",", -1)).map(choice(type)).toList();
    }

    /** A constant as users read and write it. */
    public static String spell(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static Matcher quantity(String text, String rule) {
        Matcher matcher = QUANTITY.matcher(text.strip());
        if (!matcher.matches()) {
            throw new IllegalArgumentException(rule);
        }
        return matcher;
    }

    private static BigDecimal number(String text) {
        if (text.matches("[1-9]\\d{0,2},\\d{3}")) {
            throw new IllegalArgumentException(
                    "the comma is ambiguous; write " + text.replace(",", "") + " or " + text.replace(',', '.'));
        }
        return new BigDecimal(text.replace(',', '.'));
    }

    /** A number with no exponent and no trailing zeros. */
    public static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    /** The words of a text, between white space. */
    public static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+", -1));
    }
}
