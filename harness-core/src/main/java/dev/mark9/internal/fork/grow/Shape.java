package dev.mark9.internal.fork.grow;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A way to make the calls of a test larger. Its size is a number of copies.
 *
 * @param script the test's name
 * @param calls the places in its script of the calls that are made
 * @param from the place of the input that grows; or of the first call that is repeated
 * @param to that of the last call that is repeated
 * @param parts of a text, five, of which the second and the fourth are repeated
 */
public record Shape(
        String script, List<Integer> calls, Kind kind, int from, int to, List<String> parts, Copies copies) {
    public static final int PARTS = 5;

    /** Copies are numbered from here, so that all numbers have the same length. */
    static final int FIRST_NUMBER = 100_000;

    /** The word that a numbered copy has its number after: the first that a value follows, or else the first. */
    private static final Pattern NAME = Pattern.compile("(?s)(.*?[\\p{L}\\d]+(?=[\"']?\\s*[=:])|.*?[\\p{L}\\d]+|)(.*)");

    /** What grows. */
    public enum Kind {
        /** A text, as characters or bytes, or behind a reader or a stream. */
        TEXT,
        /** The items of an array, a collection or a map. */
        ITEMS,
        NUMBER,
        /** How often some calls are made. */
        CALLS
    }

    /** How the copies differ. */
    public enum Copies {
        SAME,
        /** Each has a number of its own, as keys and names must. */
        DISTINCT,
        /** Each is longer than the last. */
        LONGER,
        /** Each holds the last, or is made from it. A text nests by its two parts. */
        NESTED
    }

    public Shape with(List<String> others, Copies how) {
        return new Shape(script, calls, kind, from, to, List.copyOf(others), how);
    }

    public Shape withCalls(List<Integer> others) {
        return new Shape(script, List.copyOf(others), kind, from, to, parts, copies);
    }

    /** How large the input is with so many copies: the characters that have been repeated, or the items, the number or the calls. */
    public long size(int count) {
        long each = kind != Kind.TEXT
                ? 1
                : Stream.of(parts.get(1), parts.get(3))
                        .mapToInt(part -> copy(part, 0).length())
                        .sum();
        long growing = kind != Kind.TEXT
                ? 1
                : Stream.of(parts.get(1), parts.get(3))
                        .filter(part -> !part.isEmpty())
                        .count();
        return each * count + (copies == Copies.LONGER ? growing * count * (count - 1L) / 2 : 0);
    }

    /** The fewest copies that make it at least so large. */
    public int copiesFor(long size) {
        int count = 1;
        while (size(2 * count) < size) {
            count *= 2;
        }
        for (int step = count / 2; step > 0; step /= 2) {
            count += size(count + step) < size ? step : 0;
        }
        return size(count) < size ? count + 1 : count;
    }

    /** The text with so many copies. */
    public String text(int count) {
        StringBuilder text = new StringBuilder();
        for (int part = 0; part < PARTS; part++) {
            String own = parts.get(part);
            String[] halves = halves(own);
            for (int i = 0; i < (part % 2 == 0 ? 1 : count) && !own.isEmpty(); i++) {
                text.append(part % 2 == 0 ? own : copy(own, halves, i));
            }
        }
        return text.toString();
    }

    /** One copy of a text. */
    String copy(String text, int index) {
        return text.isEmpty() ? text : copy(text, halves(text), index);
    }

    private String copy(String text, String[] halves, int index) {
        return switch (copies) {
            case SAME, NESTED -> text;
            case DISTINCT -> halves[0] + (FIRST_NUMBER + index) + halves[1];
            case LONGER -> text.substring(0, 1).repeat(index) + text;
        };
    }

    /** What comes before a copy's number, and what after it. */
    static String[] halves(String text) {
        Matcher name = NAME.matcher(text);
        return name.matches() ? new String[] {name.group(1), name.group(2)} : new String[] {"", text};
    }

    /** As one word of a command. */
    public String encode() {
        return Stream.concat(
                        Stream.of(
                                script,
                                calls.stream().map(String::valueOf).collect(Collectors.joining(",")),
                                kind.name(),
                                "" + from,
                                "" + to,
                                copies.name()),
                        parts.stream())
                .map(field -> field.length() + ":" + field)
                .collect(Collectors.joining());
    }

    public static Shape decode(String word) {
        List<String> fields = new ArrayList<>();
        for (int at = 0; at < word.length(); at += fields.get(fields.size() - 1).length()) {
            int colon = word.indexOf(':', at);
            fields.add(word.substring(colon + 1, colon + 1 + Integer.parseInt(word.substring(at, colon))));
            at = colon + 1;
        }
        return new Shape(
                fields.get(0),
                Stream.of(fields.get(1).split(",", 0)).map(Integer::valueOf).toList(),
                Kind.valueOf(fields.get(2)),
                Integer.parseInt(fields.get(3)),
                Integer.parseInt(fields.get(4)),
                List.copyOf(fields.subList(6, fields.size())),
                Copies.valueOf(fields.get(5)));
    }
}
