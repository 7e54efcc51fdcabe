package dev.mark9.internal.measure.count;

import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.fork.counter.Print;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one fork's first calls have returned and consumed.
 *
 * @param readable whether all of it has a fingerprint
 * @param cutShort whether later values were left out
 * @param layouts a hash of the user's classes in it, with their fields
 */
record Answer(boolean readable, boolean cutShort, long layouts, Value values) {
    /** So many characters of a value are shown. */
    private static final int SHOWN = 60;

    /** A {@link Print}. It has only the first of its parts if it is large, each with its label. */
    record Value(int kind, long hash, String text, int size, List<Map.Entry<String, Value>> parts) {
        static Value read(Decoder in) {
            return new Value(
                    in.index(),
                    in.number(),
                    in.text(),
                    in.index(),
                    IntStream.range(0, in.index())
                            .mapToObj(i -> Map.entry(in.text(), read(in)))
                            .toList());
        }

        boolean isWhole() {
            return parts.size() == size;
        }
    }

    static Answer read(Decoder in) {
        return new Answer(in.number() != 0, in.number() != 0, in.number(), Value.read(in));
    }

    /** Whether there is anything to compare. */
    boolean isKnown() {
        return readable && values.size > 0;
    }

    long hash() {
        return values.hash;
    }

    /** Whether its second value, if it has one, is its first again. A task's first two calls have the same index. */
    boolean beginsTwice() {
        return values.size < 2
                || values.parts.get(0).getValue().hash == values.parts.get(1).getValue().hash;
    }

    /**
     * Where another answer first differs from it, in words; empty if they differ only where they cannot be compared, as objects of two classes cannot.
     *
     * @param masking takes the secrets out of a text
     */
    Optional<String> firstDifference(Answer other, UnaryOperator<String> masking) {
        Search search = new Search(layouts == other.layouts, masking);
        for (int i = 0; i < Math.min(values.size, other.values.size); i++) {
            Value before = values.parts.get(i).getValue();
            Value after = other.values.parts.get(i).getValue();
            if (before.hash != after.hash) {
                return search.in(i == 0 ? "the first value" : "value " + (i + 1), "", before, after);
            }
        }
        return cutShort || other.cutShort
                ? Optional.empty()
                : Optional.of("the first calls give " + Units.count(other.values.size, "value") + " instead of "
                        + values.size);
    }

    private record Search(boolean sameLayouts, UnaryOperator<String> masking) {
        Optional<String> in(String value, String path, Value before, Value after) {
            String place = value
                    + (path.isEmpty()
                            ? ""
                            : ", at " + brief(masking.apply(path), Math.max(0, path.length() - SHOWN)) + ",");
            if (before.hash == after.hash) {
                return Optional.empty();
            } else if ((before.kind == Print.PLAIN && after.kind == Print.PLAIN) || isNull(before) || isNull(after)) {
                return Optional.of(place + plainly(before, after));
            } else if (before.kind != after.kind || before.kind == Print.OPAQUE || !before.text.equals(after.text)) {
                return Optional.empty();
            }
            Optional<String> inside = before.kind == Print.SET || before.kind == Print.MAP
                    ? byLabel(value, path, place, before, after)
                    : inOrder(value, path, before, after);
            return inside.or(() -> Optional.of(
                                    place + " has " + Units.count(after.size, "element") + " instead of " + before.size)
                            .filter(any -> before.size != after.size))
                    .or(() -> Optional.of(place + " differs somewhere after the part that was kept")
                            .filter(any -> sameLayouts && !(before.isWhole() && after.isWhole())));
        }

        private Optional<String> inOrder(String value, String path, Value before, Value after) {
            return IntStream.range(0, Math.min(before.parts.size(), after.parts.size()))
                    // A field that is null on one side only is most likely made lazily there.
                    .filter(i -> before.kind != Print.OBJECT
                            || Stream.of(before, after)
                                    .map(side -> side.parts.get(i).getValue())
                                    .allMatch(part -> part.kind == Print.PLAIN)
                            || Stream.of(before, after)
                                    .noneMatch(side -> isNull(side.parts.get(i).getValue())))
                    .mapToObj(i -> in(
                            value,
                            path
                                    + (before.kind == Print.OBJECT
                                            ? "." + before.parts.get(i).getKey()
                                            : "[" + i + "]"),
                            before.parts.get(i).getValue(),
                            after.parts.get(i).getValue()))
                    .flatMap(Optional::stream)
                    .findFirst();
        }

        private Optional<String> byLabel(String value, String path, String place, Value before, Value after) {
            Map<String, Value> older = labelled(before);
            Map<String, Value> newer = labelled(after);
            return Stream.of(
                            older.entrySet().stream()
                                    .flatMap(each -> Stream.ofNullable(newer.get(each.getKey()))
                                            .flatMap(now ->
                                                    in(value, path + "[" + each.getKey() + "]", each.getValue(), now)
                                                            .stream())),
                            lacked(older, newer, after).map(label -> place + " lacks " + label),
                            lacked(newer, older, before).map(label -> place + " also has " + label))
                    .flatMap(some -> some)
                    .findFirst();
        }

        /** An element that is no plain value is labelled by its hash, which also depends on how its class is laid out. */
        private Stream<String> lacked(Map<String, Value> some, Map<String, Value> others, Value ofOthers) {
            return some.keySet().stream()
                    .filter(label ->
                            ofOthers.isWhole() && !others.containsKey(label) && (sameLayouts || !label.startsWith("#")))
                    .map(label -> label.startsWith("#")
                            ? "an element that the other "
                                    + (some.size() > others.size() ? "has" : "has in another form or not at all")
                            : brief(masking.apply(label), 0));
        }

        private static Map<String, Value> labelled(Value value) {
            return value.parts.stream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey, Map.Entry::getValue, (first, again) -> first, TreeMap::new));
        }

        private static boolean isNull(Value value) {
            return value.kind == Print.PLAIN && value.text.equals(Print.NULL);
        }

        /** Long texts are shown from just before where they part. */
        private String plainly(Value before, Value after) {
            String older = before.kind == Print.PLAIN ? masking.apply(before.text) : "an object";
            String newer = after.kind == Print.PLAIN ? masking.apply(after.text) : "an object";
            int from = Math.max(0, Arrays.mismatch(older.toCharArray(), newer.toCharArray()) - SHOWN / 2);
            return older.isEmpty() || newer.isEmpty()
                    ? " differs"
                    : " is " + brief(newer, from) + " instead of " + brief(older, from);
        }

        private static String brief(String text, int from) {
            int start = Math.min(from, text.length());
            return (start > 0 ? "..." : "")
                    + text.substring(start, Math.min(text.length(), start + SHOWN))
                    + (text.length() > start + SHOWN ? "..." : "");
        }
    }
}
