package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.CounterChange;
import dev.mark9.internal.common.data.ForkChoice;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Latencies;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.Stats;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Compares a case's secondary results. Each member of a group is judged, since a slow one hardly moves the total that a fast one dominates. */
final class SecondaryComparisons {
    private SecondaryComparisons() {}

    /** How series of forks' figures are compared. */
    interface Method {
        /** The forks of a case that count. */
        ForkChoice choice(CaseData result);

        Interval counter(double[] before, double[] after);

        Judgement member(CaseId id, double[] before, double[] after, int members);
    }

    /** The comparison of the whole with its counters, and then that of each member and each wanted percentile that both sides have. */
    static List<ComparisonData> with(
            ComparisonData whole, CaseData baseline, CaseData rival, Settings settings, Method method) {
        List<ComparisonData> all = new ArrayList<>(List.of(whole.withCounters(counters(baseline, rival, method))));
        Map<String, Pairs> parts = new LinkedHashMap<>();
        for (Metric member : rival.metrics().stream().filter(Metric::isMember).toList()) {
            parts.put(
                    member.name(),
                    new Pairs(
                            member.times(baseline.forks(), method.choice(baseline), baseline.mode()),
                            member.times(rival.forks(), method.choice(rival), rival.mode())));
        }
        for (double share : settings.all(Options.PERCENTILE)) {
            parts.put(
                    "p" + Parsers.plain(Math.round(share * 1e8) / 1e6),
                    new Pairs(percentiles(baseline, share, method), percentiles(rival, share, method)));
        }
        parts.forEach((name, part) -> {
            if (isWhole(part.before(), baseline, method) && isWhole(part.after(), rival, method)) {
                Map<String, String> params = new LinkedHashMap<>(whole.params());
                params.put(ModeData.MEMBER_PARAM, name);
                CaseId id = new CaseId(whole.benchmark(), params, whole.variant());
                Judgement judgement = method.member(id, part.before(), part.after(), parts.size());
                ComparisonData.Side side = whole.baseline();
                all.add((whole.isBounded() ? judgement : judgement.objecting(whole.reason()))
                        .of(
                                id,
                                new ComparisonData.Side(
                                        side.benchmark(),
                                        side.params(),
                                        side.variant(),
                                        Stats.mean(part.before()),
                                        null),
                                null));
            }
        });
        return all;
    }

    /** One for each fork that has timings. */
    private static double[] percentiles(CaseData result, double share, Method method) {
        return method.choice(result).from(result.forks()).stream()
                .map(ForkData::latencies)
                .filter(latencies -> latencies.ns().length > 0)
                .mapToDouble(latencies -> Latencies.at(Latencies.merge(List.of(latencies)), 100 * share))
                .toArray();
    }

    /** Events may grow with the calls or be set once in each iteration, so they are compared both ways. */
    private static List<CounterChange> counters(CaseData baseline, CaseData rival, Method method) {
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
                double[] before = counter.series(method.choice(baseline).from(baseline.forks()), figure);
                double[] after = counter.series(method.choice(rival).from(rival.forks()), figure);
                if (isWhole(before, baseline, method) && isWhole(after, rival, method)) {
                    boolean positive = Stats.mean(before) > 0 && Stats.mean(after) > 0;
                    changes.add(new CounterChange(
                            counter.name(),
                            per,
                            Stats.mean(before),
                            Stats.mean(after),
                            positive ? method.counter(before, after) : null));
                }
            });
        }
        return changes;
    }

    private static boolean isWhole(double[] series, CaseData result, Method method) {
        return series.length == method.choice(result).usedForks().size();
    }
}
