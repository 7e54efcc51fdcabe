package dev.mark9.internal.compare;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Interval;
import dev.mark9.internal.data.Metric;
import dev.mark9.internal.data.ModeData;
import dev.mark9.internal.stats.Stats;
import dev.mark9.internal.worker.Job;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Judges each member of a group, since a slow one hardly moves the total that a fast one dominates. */
final class Members {
    private Members() {}

    /** The ratio of two series of forks' figures, with the chance of error divided into so many parts. */
    interface Estimator {
        Interval ratio(double[] before, double[] after, int parts);
    }

    /** The comparison of the whole, and then of each member that both sides have. */
    static List<ComparisonData> with(ComparisonData whole, CaseData baseline, CaseData rival, Estimator estimator) {
        List<ComparisonData> all = new ArrayList<>(List.of(whole));
        List<String> names = rival.metrics().stream()
                .filter(metric -> metric.kind().equals(Job.Count.ROLE))
                .map(Metric::name)
                .toList();
        for (String name : names) {
            double[] before = times(baseline, name);
            double[] after = times(rival, name);
            if (before.length == baseline.usedForks().size()
                    && after.length == rival.usedForks().size()) {
                Map<String, String> params = new LinkedHashMap<>(whole.params());
                params.put(ModeData.MEMBER_PARAM, name);
                Interval ratio = estimator.ratio(before, after, names.size());
                ComparisonData.Side side = whole.baseline();
                all.add(new ComparisonData(
                        whole.benchmark(),
                        params,
                        whole.variant(),
                        new ComparisonData.Side(
                                side.benchmark(), side.params(), side.variant(), Stats.mean(before), null),
                        ratio,
                        whole.reason().isEmpty() ? Ratios.verdict(ratio, whole.threshold()) : Verdict.INCONCLUSIVE,
                        whole.threshold(),
                        whole.pairs(),
                        whole.reason(),
                        Stats.mean(after),
                        null));
            }
        }
        return all;
    }

    /** For each fork in which it made any calls, the time that one took. */
    private static double[] times(CaseData result, String name) {
        return result.used().stream()
                .flatMapToDouble(fork -> fork.metrics().stream()
                        .filter(metric -> metric.kind().equals(Job.Count.ROLE)
                                && metric.name().equals(name)
                                && metric.perOp() > 0)
                        .mapToDouble(metric -> metric.nanos(fork.withGcNs(result.quietCore()), result.mode())))
                .toArray();
    }
}
