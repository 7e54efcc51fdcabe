package dev.mark9.internal.data;

import dev.mark9.internal.stats.Stats;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one fork measured. Times and bytes are per operation.
 *
 * @param timeNs from clean samples: those on a quiet core, if {@code quiet}
 * @param anyCoreNs the same with the busy-core probe ignored
 * @param gcNs collector pauses that are not in those two
 * @param quietProbe the probe's quiet value as it was known then; 1000 if the core had only been seen busy, else 0 if unknown
 * @param paceNs the time of a fixed loop beside the clean samples, which follows the processor's clock; 0 if unknown
 * @param steady whether warm-up ended on evidence, rather than on the budget
 * @param sampleNs the median length of one timing
 * @param discards for each cause, the measured samples that had it; one sample may have several
 * @param kept causes that tainted nearly every sample, and so were counted as the benchmark's own
 * @param unobserved causes that could not be seen in its samples
 * @param lostShare the share of the time that other processes took and that could not be taken out; null if unknown
 */
public record ForkData(
        double timeNs,
        double anyCoreNs,
        double gcNs,
        double rawNs,
        @Nullable Double bytesPerOp,
        boolean quiet,
        double quietProbe,
        double paceNs,
        boolean steady,
        double warmupSeconds,
        double elapsedSeconds,
        long operations,
        long samples,
        long cleanSamples,
        long callsPerSample,
        double sampleNs,
        long gcCount,
        double gcPauseMs,
        Map<String, Long> discards,
        List<String> kept,
        List<String> unobserved,
        @Nullable Double lostShare,
        ForkTrend trend,
        Distribution distribution,
        Timeline timeline,
        List<Metric> metrics,
        Latencies latencies,
        @Nullable List<SampleData> allSamples) {
    /** Student's distribution with this many degrees of freedom is the normal one. */
    private static final double NORMAL_DEGREES = 1e6;

    public ForkData {
        unobserved = Objects.requireNonNullElse(unobserved, List.of());
    }

    /**
     * The relative half-width that the processor's clock adds to an interval, from how much it differed among the forks.
     * It is 0 unless their figures are from a quiet core, for only there can the clock be gauged.
     */
    public static double clockError(List<ForkData> forks, boolean quietCore, double alpha) {
        double[] paces = Stats.of(forks, ForkData::paceNs);
        return quietCore && paces.length > 1 && forks.stream().allMatch(fork -> fork.paceNs() > 0)
                ? Stats.t(NORMAL_DEGREES, alpha) * Stats.sd(paces) / Stats.mean(paces)
                : 0;
    }

    public double timeNs(boolean quietCore) {
        return quietCore ? timeNs : anyCoreNs;
    }

    public double withGcNs(boolean quietCore) {
        return timeNs(quietCore) + gcNs;
    }
}
