package dev.mark9.internal.define.plan;

import java.util.List;
import java.util.stream.IntStream;

/** The old and the new build of one module's benchmarks. */
public record SourcePair(Planner.Source older, Planner.Source newer) {
    /** Pairs the modules of two builds, which are in the same order. */
    public static List<SourcePair> of(List<Planner.Source> older, List<Planner.Source> newer) {
        return IntStream.range(0, newer.size())
                .mapToObj(i -> new SourcePair(older.get(i), newer.get(i)))
                .toList();
    }
}
