package dev.mark9.internal.verdict;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.CounterChange;
import dev.mark9.internal.data.Interval;
import dev.mark9.internal.data.Metric;
import dev.mark9.internal.data.ModeData;
import dev.mark9.internal.stats.Stats;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Compares a case's secondary results. Each member of a group is judged, since a slow one hardly moves the total that a fast one dominates. */
final class SecondaryComparisons {
    private SecondaryComparisons() {}

    /** The ratio of two series of forks' figures, with the chance of error divided into so many parts. */
    interface Estimator {
        Interval ratio(double[] before, double[] after, int parts);
    }

    /** The comparison of the whole with its counters, and then that of each member that both sides have. */
    static List<ComparisonData> with(ComparisonData whole, CaseData baseline, CaseData rival, Estimator estimator) {
        List<ComparisonData> all = new ArrayList<>(List.of(whole.with(counters(baseline, rival, estimator), "")));
        List<Metric> members = rival.metrics().stream().filter(Metric::isMember).toList();
        for (Metric member : members) {
            double[] before = times(baseline, member);
            double[] after = times(rival, member);
            if (before.length == baseline.usedForks().size()
                    && after.length == rival.usedForks().size()) {
                Map<String, String> params = new LinkedHashMap<>(whole.params());
                params.put(ModeData.MEMBER_PARAM, member.name());
                Interval ratio = estimator.ratio(before, after, members.size());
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
                        null,
                        List.of(),
                        ""));
            }
        }
        return all;
    }

    /** Events may grow with the calls or be set once in each iteration, so they are compared both ways. */
    private static List<CounterChange> counters(CaseData baseline, CaseData rival, Estimator estimator) {
        List<CounterChange> changes = new ArrayList<>();
        for (Metric counter : rival.metrics()) {
            Map<String, ToDoubleFunction<Metric>> figures = new LinkedHashMap<>();
            if (!counter.isMember()) {
                figures.put("op", Metric::perOp);
            }
            if (counter.isEvents() && counter.iterations() > 0) {
                figures.put("iteration", Metric::perIteration);
            }
            figures.forEach((per, figure) -> {
                double[] before = counter.series(baseline.used(), figure);
                double[] after = counter.series(rival.used(), figure);
                if (before.length == baseline.usedForks().size()
                        && after.length == rival.usedForks().size()) {
                    boolean positive = Stats.mean(before) > 0 && Stats.mean(after) > 0;
                    changes.add(new CounterChange(
                            counter.name(),
                            per,
                            Stats.mean(before),
                            Stats.mean(after),
                            positive ? estimator.ratio(before, after, 1) : null));
                }
            });
        }
        return changes;
    }

    private static double[] times(CaseData result, Metric member) {
        return member.times(result.forks(), result.choice(), result.mode());
    }
}
