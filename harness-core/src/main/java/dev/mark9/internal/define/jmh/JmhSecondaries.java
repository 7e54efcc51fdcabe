package dev.mark9.internal.define.jmh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mark9.Mode;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The members and counters among the secondary results of one entry in JMH's file. The file does not say which is which,
 * but only members make up the primary score exactly: as their sum if it is a throughput, and as their mean if it is a time.
 */
final class JmhSecondaries {
    private static final double EXACT = 1e-7;

    /** CSV has six decimals. */
    private static final double ROUNDING = 2e-6;

    private static final int MAX_TRIES = 100_000;

    private final Map<String, JsonNode> timed = new LinkedHashMap<>();
    private final Map<String, JsonNode> events = new LinkedHashMap<>();
    private final ModeData mode;
    private final double primary;
    private final double slack;
    private final double[] scores;

    /** Each timed secondary's threads, or 1 where only its being a member is known; 0 for a counter. */
    private final int[] weights;

    private int tries;

    JmhSecondaries(JsonNode entry, ModeData mode) {
        this.mode = mode;
        JsonNode metric = entry.path("primaryMetric");
        primary = JmhFile.number(metric.path("score"));
        slack = EXACT * primary + (metric.has("samples") ? ROUNDING : 0);
        for (Map.Entry<String, JsonNode> secondary :
                entry.path("secondaryMetrics").properties()) {
            String unit = secondary.getValue().path("scoreUnit").asText();
            if (secondary.getKey().matches("[\\p{L}\\p{N}_$]+")
                    && Double.isFinite(JmhFile.number(secondary.getValue().path("score")))) {
                if (unit.equals("#")) {
                    events.put(secondary.getKey(), secondary.getValue());
                } else if (unit.equals(metric.path("scoreUnit").asText())) {
                    timed.put(secondary.getKey(), secondary.getValue());
                }
            }
        }
        scores = Stats.of(timed.values(), secondary -> JmhFile.number(secondary.path("score")));
        weights = new int[scores.length];
        // Only the two timed modes have counters of operations.
        boolean counters = mode.is(Mode.THROUGHPUT) || mode.is(Mode.TIME);
        if (mode.threads() > 1 && (!counters || !findMembers(0, mode.threads(), 0, 0))) {
            Arrays.fill(weights, !counters || tries > MAX_TRIES ? 1 : 0);
        }
    }

    private boolean findMembers(int from, int threadsLeft, double sum, int members) {
        boolean rate = mode.is(Mode.THROUGHPUT);
        if (from == scores.length) {
            tries++;
            return members > 1
                    && (rate || threadsLeft == 0)
                    && Math.abs((rate ? sum : sum / mode.threads()) - primary) <= slack;
        }
        for (int weight = Math.min(threadsLeft, rate ? 1 : threadsLeft); weight >= 0 && tries <= MAX_TRIES; weight--) {
            weights[from] = weight;
            if (findMembers(
                    from + 1, threadsLeft - weight, sum + weight * scores[from], members + Math.min(1, weight))) {
                return true;
            }
        }
        return false;
    }

    /**
     * One fork's.
     *
     * @param fork its index; the file's overall scores stand for a fork that it has no iterations of
     * @param score that fork's primary score
     */
    List<Metric> of(int fork, double score) {
        List<Metric> metrics = new ArrayList<>();
        timed.forEach((name, secondary) -> {
            int weight = weights[metrics.size()];
            // Where the file does not show a member's threads, all are taken to have equally many.
            int threads = weight == 0
                    ? mode.threads()
                    : Math.max(
                            1, weight * mode.threads() / Arrays.stream(weights).sum());
            double own = Stats.mean(iterations(secondary, fork));
            double perOp = mode.is(Mode.THROUGHPUT) ? own / score : score / own * threads / mode.threads();
            metrics.add(new Metric(
                    name,
                    weight > 0 ? Job.CountKind.ROLE : Job.CountKind.OPERATIONS,
                    threads,
                    0,
                    Double.isFinite(perOp) ? perOp : 0,
                    0,
                    null,
                    null));
        });
        events.forEach((name, secondary) -> {
            double[] counts = iterations(secondary, fork);
            long count = Math.max(counts.length, secondary.path("samples").asLong());
            metrics.add(new Metric(
                    name,
                    Job.CountKind.EVENTS,
                    mode.threads(),
                    Arrays.stream(counts).sum(),
                    0,
                    count,
                    null,
                    null));
        });
        return metrics;
    }

    private static double[] iterations(JsonNode secondary, int fork) {
        double[] scores = JmhFile.forks(secondary)
                .path(fork)
                .valueStream()
                .mapToDouble(JmhFile::score)
                .filter(Double::isFinite)
                .toArray();
        return scores.length > 0 ? scores : new double[] {JmhFile.number(secondary.path("score"))};
    }
}
