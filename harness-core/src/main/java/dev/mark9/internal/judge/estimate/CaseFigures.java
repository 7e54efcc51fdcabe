package dev.mark9.internal.judge.estimate;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.ForkChoice;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Latencies;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.common.stats.Variance;
import dev.mark9.internal.judge.noise.ClockSpeed;
import dev.mark9.internal.judge.noise.Taint;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** Adds a case's forks up. The fork is the unit of evidence: samples within one JVM are not independent. */
public final class CaseFigures {
    private CaseFigures() {}

    /**
     * How an interval is made.
     *
     * @param alpha the chance that it may miss
     * @param forkAlpha the same, or less where the number of forks depended on what they showed
     * @param moderator steadies the forks' relative variance
     * @param drift the relative standard deviation between runs that is to be expected on this machine
     */
    public record Method(double alpha, double forkAlpha, UnaryOperator<Variance> moderator, double drift) {}

    /** The case's figures, without warnings. */
    public static CaseData of(CaseInfo info, List<ForkData> forks, ForkChoice choice, Method method, double seconds) {
        double alpha = method.alpha;
        List<ForkData> chosen = choice.from(forks);
        List<String> kept = chosen.stream()
                .flatMap(fork -> fork.taints().kept().stream())
                .distinct()
                .toList();
        // If one fork had to count its pauses, all do.
        double[] times = Stats.of(chosen, kept.contains(Taint.GC.id()) ? choice::withGc : choice::time);
        double error = times.length == 1
                ? relativeError(chosen.get(0).distribution().blockNs(), alpha)
                : relativeError(times, ClockSpeed.error(forks, choice), method);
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
                        Metric.across(forks, choice, info.mode(), alpha),
                        ClockSpeed.cycles(times, forks, choice).stream()
                                .flatMapToDouble(Arrays::stream)
                                .average()
                                .stream()
                                .boxed()
                                .findFirst()
                                .orElse(null),
                        method.drift > 0 && times.length > 1 ? method.drift : null,
                        chosen.stream()
                                .map(fork -> fork.times().cpuNs())
                                .filter(Objects::nonNull)
                                .mapToDouble(Double::doubleValue)
                                .average()
                                .stream()
                                .boxed()
                                .findFirst()
                                .orElse(null),
                        null),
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

    /** The half-width of Student's interval as a share of the mean. */
    private static double relativeError(double[] times, double alpha) {
        return times.length > 1 ? Stats.halfWidth(times, alpha) / Stats.mean(times) : 0;
    }

    /** The part of a case's relative half-width that more forks can narrow. */
    public static double launchError(double[] times, UnaryOperator<Variance> moderator, double alpha) {
        double spread = Stats.cv(times);
        return moderator.apply(new Variance(spread * spread, times.length - 1)).bound(times.length, alpha / 2);
    }

    /**
     * What differs between launches averages out over the forks. What the clock leaves uncertain does not, nor does the drift
     * between runs.
     */
    private static double relativeError(double[] times, double clock, Method method) {
        return Math.hypot(
                launchError(times, method.moderator, method.forkAlpha),
                Stats.z(method.alpha) * Math.max(clock, method.drift));
    }
}
