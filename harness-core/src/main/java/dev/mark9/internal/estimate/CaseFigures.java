package dev.mark9.internal.estimate;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseInfo;
import dev.mark9.internal.data.ForkChoice;
import dev.mark9.internal.data.ForkData;
import dev.mark9.internal.data.Interval;
import dev.mark9.internal.data.Latencies;
import dev.mark9.internal.data.Metric;
import dev.mark9.internal.noise.ClockSpeed;
import dev.mark9.internal.noise.Taint;
import dev.mark9.internal.stats.Stats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Adds a case's forks up. The fork is the unit of evidence: samples within one JVM are not independent. */
public final class CaseFigures {
    private CaseFigures() {}

    /**
     * The case's figures, without warnings.
     *
     * @param alpha the chance that the interval may miss
     * @param forkAlpha the same, or less where the number of forks depended on what they showed
     */
    public static CaseData of(
            CaseInfo info, List<ForkData> forks, ForkChoice choice, double alpha, double forkAlpha, double seconds) {
        List<ForkData> chosen = choice.from(forks);
        List<String> kept = chosen.stream()
                .flatMap(fork -> fork.taints().kept().stream())
                .distinct()
                .toList();
        // If one fork had to count its pauses, all do.
        double[] times = Stats.of(chosen, kept.contains(Taint.GC.id()) ? choice::withGc : choice::time);
        double error = times.length == 1
                ? relativeError(chosen.get(0).distribution().blockNs(), alpha)
                : relativeError(chosen, times, ClockSpeed.error(forks, choice, alpha), forkAlpha);
        Map<String, Long> discards = new LinkedHashMap<>();
        forks.forEach(
                fork -> fork.taints().discards().forEach((cause, count) -> discards.merge(cause, count, Long::sum)));
        OptionalDouble bytes = forks.stream()
                .map(fork -> fork.times().bytesPerOp())
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .average();
        ToLongFunction<ToLongFunction<ForkData.Counts>> sum =
                column -> forks.stream().map(ForkData::counts).mapToLong(column).sum();
        return new CaseData(
                info.id(),
                info.mode(),
                CaseData.Status.OK,
                new CaseData.Figures(
                        Interval.around(Stats.mean(times), error),
                        Stats.mean(Stats.of(chosen, choice::withGc)),
                        Stats.mean(Stats.of(forks, fork -> fork.times().rawNs())),
                        bytes.isPresent() ? bytes.getAsDouble() : null,
                        Latencies.percentiles(
                                forks.stream().map(ForkData::latencies).toList()),
                        Metric.across(forks, choice, info.mode(), alpha)),
                seconds,
                null,
                info.environment(),
                choice,
                new CaseData.Counts(
                        sum.applyAsLong(ForkData.Counts::samples),
                        sum.applyAsLong(ForkData.Counts::cleanSamples),
                        sum.applyAsLong(ForkData.Counts::gcCount),
                        discards,
                        kept),
                List.of(),
                null,
                List.of(),
                List.copyOf(forks));
    }

    /** The half-width of Student's interval as a share of the mean: the part of a case's interval that more forks can narrow. */
    public static double relativeError(double[] times, double alpha) {
        return times.length > 1 ? Stats.halfWidth(times, alpha) / Stats.mean(times) : 0;
    }

    /** What differs between launches averages out over the forks. The processor's clock does not: it wanders for longer than a case runs. */
    private static double relativeError(List<ForkData> forks, double[] times, double clock, double alpha) {
        if (clock == 0) {
            return relativeError(times, alpha);
        }
        double[] cycles = IntStream.range(0, times.length)
                .mapToDouble(i -> ClockSpeed.inCycles(times[i], forks.get(i)))
                .toArray();
        // The clock is not counted twice, but code that waits for memory or sleeps does not follow it.
        return Math.hypot(Math.min(relativeError(times, alpha), relativeError(cycles, alpha)), clock);
    }
}
