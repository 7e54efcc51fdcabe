package dev.mark9.internal.samples;

import dev.mark9.internal.data.Latencies;
import dev.mark9.internal.data.Metric;
import dev.mark9.internal.worker.Extras;
import dev.mark9.internal.worker.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up what a fork's turns gathered beside their samples. */
final class Counts {
    private Counts() {}

    static List<Metric> metrics(List<Lap> laps, List<Job.Count> counts, double operationsPerCall) {
        double operations = operationsPerCall * (double) Lap.sum(Lap.samplesOf(laps), Sample::calls);
        List<Metric> metrics = new ArrayList<>();
        for (Job.Count count : counts) {
            int index = metrics.size();
            double total = laps.stream()
                            .mapToDouble(lap -> Extras.count(lap.extras(), index))
                            .sum()
                    * (count.kind().equals(Job.Count.ROLE) ? operationsPerCall : 1);
            // A user's counter may be anything, and JSON has only finite numbers.
            double finite = Double.isFinite(total) ? total : 0;
            metrics.add(new Metric(count.name(), count.kind(), count.threads(), finite, finite / operations));
        }
        return metrics;
    }

    static Latencies latencies(List<Lap> laps, double operationsPerTiming) {
        Map<Long, Long> histogram = new TreeMap<>();
        for (Lap lap : laps) {
            long[] pairs = Extras.timings(lap.extras());
            for (int i = 0; i < pairs.length; i += 2) {
                histogram.merge(pairs[i], pairs[i + 1], Long::sum);
            }
        }
        return histogram.isEmpty()
                ? Latencies.NONE
                : new Latencies(
                        histogram.keySet().stream()
                                .mapToDouble(nanos -> nanos / operationsPerTiming)
                                .toArray(),
                        histogram.values().stream().mapToLong(Long::longValue).toArray());
    }
}
