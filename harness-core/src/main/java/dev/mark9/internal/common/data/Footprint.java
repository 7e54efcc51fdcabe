package dev.mark9.internal.common.data;

import dev.mark9.internal.common.stats.Stats;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The memory that some objects take, in the layout of the fork's JVM.
 *
 * @param bytes on the heap
 * @param directBytes in the direct buffers among them
 * @param forks the two together, in each fork
 * @param classes the bytes of the largest, in order
 * @param lines those that made the most, in order; empty if that was not followed
 */
public record Footprint(
        double bytes, double directBytes, List<Double> forks, Map<String, Double> classes, List<Line> lines) {
    /** What one line has made of one class. */
    public record Line(String method, String file, int line, String type, double bytes) {}

    public double total() {
        return bytes + directBytes;
    }

    /** The mean of some forks' footprints, with the details of the first that has lines. */
    public static Optional<Footprint> mean(List<Footprint> forks) {
        return forks.stream()
                .min(Comparator.comparing(each -> each.lines.isEmpty()))
                .map(shown -> new Footprint(
                        Stats.mean(Stats.of(forks, Footprint::bytes)),
                        Stats.mean(Stats.of(forks, Footprint::directBytes)),
                        forks.stream().map(Footprint::total).toList(),
                        shown.classes,
                        shown.lines));
    }
}
