package dev.mark9.internal.measure.count;

import dev.mark9.internal.common.data.Footprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a fork's {@link Inspector} says of one batch of calls.
 *
 * @param setUp what the set-up before the first batch has executed
 * @param initialisers those that have run since the set-up, or since the batch before
 * @param classes those loaded since the batch before
 * @param lookingNanos the part of its time that was the inspector's
 * @param state only the first has it
 * @param retained only the second has it
 */
record Batch(
        Dumped calls,
        Dumped setUp,
        Dumped initialisers,
        int classes,
        long lookingNanos,
        Optional<Footprint> state,
        Optional<Footprint> retained) {
    /** So many classes and lines of a footprint are kept. */
    private static final int KEPT = 40;

    /** Reads one whose calls each have so many operations. */
    static Batch read(Decoder in, double operationsPerCall) {
        Dumped calls = new Dumped(in.block(), new ArrayList<>());
        return new Batch(
                calls,
                new Dumped(in.block(), new ArrayList<>()),
                new Dumped(in.block(), new ArrayList<>()),
                in.index(),
                in.number(),
                footprint(in, 1),
                footprint(in, (double) calls.calls * operationsPerCall));
    }

    private static Optional<Footprint> footprint(Decoder in, double operations) {
        if (in.number() == 0) {
            return Optional.empty();
        }
        double bytes = (double) in.number() / operations;
        double direct = (double) in.number() / operations;
        Map<String, Double> classes = new TreeMap<>();
        for (int left = in.index(); left > 0; left--) {
            classes.merge(in.text(), (double) in.number() / operations, Double::sum);
        }
        Map<Footprint.Line, Double> lines = new HashMap<>();
        while (in.number() != 0) {
            lines.merge(
                    new Footprint.Line(in.text(), in.text(), in.index(), in.text(), 0),
                    (double) in.number() / operations,
                    Double::sum);
        }
        return Optional.of(new Footprint(
                bytes,
                direct,
                List.of(bytes + direct),
                largest(classes)
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, Map.Entry::getValue, Double::sum, LinkedHashMap::new)),
                largest(lines)
                        .map(each -> new Footprint.Line(
                                each.getKey().method(),
                                each.getKey().file(),
                                each.getKey().line(),
                                each.getKey().type(),
                                each.getValue()))
                        .toList()));
    }

    private static <T> Stream<Map.Entry<T, Double>> largest(Map<T, Double> bytes) {
        return bytes.entrySet().stream()
                .sorted(Map.Entry.<T, Double>comparingByValue()
                        .reversed()
                        .thenComparing(each -> each.getKey().toString()))
                .limit(KEPT);
    }
}
