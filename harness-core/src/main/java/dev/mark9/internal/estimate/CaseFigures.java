package dev.mark9.internal.estimate;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseInfo;
import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.data.Interval;
import dev.mark9.internal.data.Latencies;
import dev.mark9.internal.data.Metric;
import dev.mark9.internal.noise.Taint;
import dev.mark9.internal.stats.Stats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;

/** Adds a case's forks up. The fork is the unit of evidence: samples within one JVM are not independent. */
public final class CaseFigures {
    private CaseFigures() {}

    /**
     * The case's figures, without warnings.
     *
     * @param used the forks that the times come from
     * @param alpha the chance that the interval may miss
     * @param forkAlpha the same, or less, for the part that comes from the forks
     */
    public static CaseData of(
            CaseInfo info,
            List<ForkData> forks,
            List<Integer> used,
            boolean quietCore,
            double alpha,
            double forkAlpha,
            double seconds) {
        List<ForkData> chosen = used.stream().map(forks::get).toList();
        List<String> kept =
                chosen.stream().flatMap(fork -> fork.kept().stream()).distinct().toList();
        // If one fork had to count its pauses, all do.
        boolean pausesCount = kept.contains(Taint.GC.id());
        double[] times = Stats.of(chosen, fork -> pausesCount ? fork.withGcNs(quietCore) : fork.timeNs(quietCore));
        double error = times.length == 1
                ? Uncertainty.ofForks(chosen.get(0).distribution().blockNs(), alpha)
                : Uncertainty.of(chosen, times, quietCore, alpha, forkAlpha);
        Map<String, Long> discards = new LinkedHashMap<>();
        forks.forEach(fork -> fork.discards().forEach((cause, count) -> discards.merge(cause, count, Long::sum)));
        OptionalDouble bytes = forks.stream()
                .map(ForkData::bytesPerOp)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .average();
        return new CaseData(
                info.benchmark(),
                info.params(),
                info.variant(),
                info.mode(),
                CaseData.OK,
                Interval.around(Stats.mean(times), error),
                Stats.mean(Stats.of(chosen, fork -> fork.withGcNs(quietCore))),
                Stats.mean(Stats.of(forks, ForkData::rawNs)),
                bytes.isPresent() ? bytes.getAsDouble() : null,
                Latencies.percentiles(forks.stream().map(ForkData::latencies).toList()),
                Metric.across(forks, chosen, quietCore, info.mode(), alpha),
                seconds,
                info.environment(),
                quietCore,
                used,
                forks.stream().mapToLong(ForkData::samples).sum(),
                forks.stream().mapToLong(ForkData::cleanSamples).sum(),
                forks.stream().mapToLong(ForkData::gcCount).sum(),
                discards,
                kept,
                List.of(),
                null,
                List.of(),
                List.copyOf(forks));
    }
}
