package dev.mark9.internal.judge.estimate;

import dev.mark9.internal.common.data.Latencies;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SecondaryResults;
import dev.mark9.internal.judge.noise.Sample;
import dev.mark9.internal.judge.noise.SampleBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Adds up what a fork's turns gathered beside their samples. */
final class ForkMetrics {
    private ForkMetrics() {}

    /**
     * A member's calls are counted in each turn, and a user's counter at the end of each round that had a measured turn.
     *
     * @param last the secondary results that came with the teardown
     */
    static List<Metric> metrics(
            List<SampleBatch> batches, Set<SampleBatch> measured, long[] last, OperationScale scale) {
        int n = scale.counts().size();
        double[] totals = new double[n + 2];
        long calls = 0;
        boolean roundMeasured = false;
        for (int i = 0; n > 0 && i < batches.size(); i++) {
            SampleBatch batch = batches.get(i);
            long[] next = i + 1 < batches.size() ? batches.get(i + 1).secondaries() : last;
            if (measured.contains(batch)) {
                calls += SampleBatch.sum(batch.samples(), Sample::calls);
                Arrays.setAll(totals, k -> totals[k] + SecondaryResults.count(batch.secondaries(), k));
                roundMeasured = true;
            }
            if (roundMeasured && SecondaryResults.closingCount(next, n + 1) > 0) {
                Arrays.setAll(totals, k -> totals[k] + SecondaryResults.closingCount(next, k));
                roundMeasured = false;
            }
        }
        List<Metric> metrics = new ArrayList<>();
        for (Job.Count count : scale.counts()) {
            boolean role = count.kind() == Job.CountKind.ROLE;
            double total = totals[metrics.size()] * (role ? scale.operationsPerCall() : 1);
            // A user's counter may be anything, and JSON has only finite numbers.
            double finite = Double.isFinite(total) ? total : 0;
            double operations = scale.operationsPerCall() * Math.max(1, role ? (double) calls : totals[n]);
            metrics.add(new Metric(
                    count.name(),
                    count.kind(),
                    count.threads(),
                    finite,
                    finite / operations,
                    (long) totals[n + 1],
                    null,
                    null));
        }
        return metrics;
    }

    static Latencies latencies(List<SampleBatch> batches, double operationsPerTiming) {
        Map<Long, Long> histogram = new TreeMap<>();
        for (SampleBatch batch : batches) {
            long[] pairs = SecondaryResults.timings(batch.secondaries());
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
