package dev.mark9.internal.common.data;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one fork measured. Times and bytes are per operation. In a file the fields of the unwrapped parts stand beside the others. */
public record ForkData(
        @JsonUnwrapped Times times,
        @JsonUnwrapped Core core,
        @JsonUnwrapped Progress progress,
        @JsonUnwrapped Counts counts,
        @JsonUnwrapped Taints taints,
        @JsonProperty("course") ForkTrend trend,
        Distribution distribution,
        Timeline timeline,
        List<Metric> metrics,
        Latencies latencies,
        @Nullable List<SampleData> allSamples,
        @Nullable JitPlan jitPlan) {

    /** The same, as a fork that compiled by this plan. */
    public ForkData compiledBy(JitPlan plan) {
        return new ForkData(
                times,
                core,
                progress,
                counts,
                taints,
                trend,
                distribution,
                timeline,
                metrics,
                latencies,
                allSamples,
                plan);
    }

    /** A copy that does not know what was allocated, as for a program in a process of its own. */
    public ForkData withoutAllocation() {
        return new ForkData(
                new Times(times.timeNs, times.anyCoreNs, times.matchedNs, times.gcNs, times.rawNs, null, null),
                core,
                progress,
                counts,
                taints,
                trend,
                distribution,
                timeline,
                metrics,
                latencies,
                allSamples,
                jitPlan);
    }

    /**
     * Its figures.
     *
     * @param timeNs from clean samples: those on a quiet core, if it met one
     * @param anyCoreNs the same with the busy-core probe ignored
     * @param matchedNs the same under noise that the other forks of its pass met too; null if it could not be matched
     * @param gcNs collector pauses that are not in those three
     * @param cpuNs the CPU time of all its threads; null unless several were at work
     */
    public record Times(
            double timeNs,
            double anyCoreNs,
            @Nullable Double matchedNs,
            double gcNs,
            double rawNs,
            @Nullable Double bytesPerOp,
            @Nullable Double cpuNs) {}

    /**
     * What the busy-core probe showed.
     *
     * @param quiet whether it had enough samples on a quiet core
     * @param quietProbe the quiet ratio as it was known then
     * @param paceNs the time of a fixed loop beside the clean samples, which follows the processor's clock; 0 if unknown
     * @param busyShare the share of its readings that were not quiet
     * @param switchShare of the samples that began on a quiet core, the share that did not end on one
     * @param clock what its turns showed of the clock; null if they met no quiet core
     */
    public record Core(
            boolean quiet,
            QuietRatio quietProbe,
            double paceNs,
            double busyShare,
            double switchShare,
            @Nullable ClockFit clock) {
        public static final Core UNPROBED = new Core(false, QuietRatio.UNKNOWN, 0, 0, 0, null);
    }

    /**
     * How it ran.
     *
     * @param steady whether warm-up ended on evidence, rather than on the budget
     * @param stopReason null in files that do not say
     */
    public record Progress(
            boolean steady,
            double warmupSeconds,
            double elapsedSeconds,
            @Nullable StopReason stopReason) {}

    /**
     * How much it measured.
     *
     * @param sampleNs the median length of one timing
     */
    public record Counts(
            long operations,
            long samples,
            long cleanSamples,
            long callsPerSample,
            double sampleNs,
            long gcCount,
            double gcPauseMs) {}

    /**
     * What disturbed it.
     *
     * @param discards for each cause, the measured samples that had it; one sample may have several
     * @param kept causes that tainted nearly every sample, and so were counted as the benchmark's own
     * @param unobserved causes that could not be seen in its samples
     * @param lostShare the share of the time that other processes took and that could not be taken out; null if unknown
     */
    public record Taints(
            Map<String, Long> discards,
            List<String> kept,
            List<String> unobserved,
            @Nullable Double lostShare) {
        public Taints {
            unobserved = Objects.requireNonNullElse(unobserved, List.of());
        }
    }
}
