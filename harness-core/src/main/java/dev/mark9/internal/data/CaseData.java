package dev.mark9.internal.data;

import dev.mark9.internal.stats.Stats;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The result of one case. A failed case has no figures. Times and bytes are per operation.
 *
 * @param status {@link #OK} or {@link #FAILED}
 * @param environment its index among the run's environments
 * @param quietCore whether the figures come from samples that the probe saw on a quiet core
 * @param usedForks the indexes of the forks that the times come from
 * @param latencyNs percentiles, if the mode is latency
 */
public record CaseData(
        String benchmark,
        Map<String, String> params,
        String variant,
        ModeData mode,
        String status,
        @Nullable Interval timeNs,
        @Nullable Double withGcNs,
        @Nullable Double rawNs,
        @Nullable Double bytesPerOp,
        Map<String, Double> latencyNs,
        List<Metric> metrics,
        double elapsedSeconds,
        int environment,
        boolean quietCore,
        List<Integer> usedForks,
        long samples,
        long cleanSamples,
        long gcCount,
        Map<String, Long> discards,
        List<String> kept,
        List<WarningData> warnings,
        @Nullable Failure failure,
        List<Profile> profiles,
        List<ForkData> forks) {
    /** No time is longer: about a day. */
public static final double LONGEST_NANOS = 1e14;

public static final String OK = "ok";
    public static final String FAILED = "failed";

    /** A {@link #lostShare} that spoils a figure. The parent JVM's own work can reach a few percent on two cores. */
    public static final double NOTABLE_LOSS = 0.1;

    public static CaseData failed(CaseInfo info, Failure failure, double seconds, List<ForkData> forks) {
        return new CaseData(
                info.benchmark(),
                info.params(),
                info.variant(),
                info.mode(),
                FAILED,
                null,
                null,
                null,
                null,
                Map.of(),
                List.of(),
                seconds,
                info.environment(),
                false,
                List.of(),
                0,
                0,
                0,
                Map.of(),
                List.of(),
                List.of(),
                failure,
                List.of(),
                forks);
    }

    public boolean ok() {
        return status.equals(OK);
    }

    public String label() {
        return Labels.of(benchmark, params, variant);
    }

    /** What a case is matched by across runs. */
    public List<Object> key() {
        return List.of(benchmark, params);
    }

    /** The time of a case that did not fail. */
    public Interval time() {
        return Objects.requireNonNull(timeNs);
    }

    /** The time or the throughput, with its error. */
    public String headline() {
        return Units.figure(time().value(), mode, Units.digitsFor(time())) + Units.error(time());
    }

    public double withGc() {
        return Objects.requireNonNull(withGcNs);
    }

    public double raw() {
        return Objects.requireNonNull(rawNs);
    }

    public List<ForkData> used() {
        return usedForks.stream().map(forks::get).toList();
    }

    /** The figures that comparisons are made from, one for each fork that is used. */
    public double[] forkFigures() {
        return Stats.of(used(), fork -> fork.withGcNs(quietCore));
    }

    /** The share of samples that something outside the JVM disturbed. */
    public double disturbedShare() {
        return Math.min(
                1,
                lostShare()
                        + (discards.getOrDefault("busy-core", 0L) + discards.getOrDefault("preempted", 0L))
                                / Math.max(1.0, (double) samples));
    }

    /** The share of the time that other processes took, and that is still in the figures. */
    public double lostShare() {
        return used().stream()
                .map(ForkData::lostShare)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .average()
                .orElse(0);
    }

    /** The causes of disturbance that no fork could see. */
    public List<String> unobserved() {
        return forks.stream()
                .flatMap(fork -> fork.unobserved().stream())
                .distinct()
                .filter(cause ->
                        forks.stream().allMatch(fork -> fork.unobserved().contains(cause)))
                .toList();
    }

    /** Whether anything was watched that could show a sample to be free of other processes' work. */
    public boolean knowsClean() {
        return mode.threads() == 1
                && !discards.isEmpty()
                && !unobserved().containsAll(List.of("preempted", "busy-core"));
    }

    /** Whether the probe saw a busy core, and the figure had to include it. */
    public boolean restsOnBusyCore() {
        // A fork that is quiet by its own account was outvoted, or took a neighbour's steady level for the quiet one.
        return !quietCore
                && forks.stream().anyMatch(fork -> fork.quietProbe() > 0)
                && (disturbedShare() > 0.5 || forks.stream().anyMatch(ForkData::quiet));
    }

    public CaseData withWarnings(List<WarningData> notes) {
        return copy(variant, environment, notes, profiles);
    }

    public CaseData withProfiles(List<Profile> found) {
        return copy(variant, environment, warnings, found);
    }

    /** The same result as part of another run. */
    public CaseData moved(String newVariant, int newEnvironment) {
        return copy(newVariant, newEnvironment, warnings, profiles);
    }

    private CaseData copy(String newVariant, int newEnvironment, List<WarningData> notes, List<Profile> found) {
        return new CaseData(
                benchmark,
                params,
                newVariant,
                mode,
                status,
                timeNs,
                withGcNs,
                rawNs,
                bytesPerOp,
                latencyNs,
                metrics,
                elapsedSeconds,
                newEnvironment,
                quietCore,
                usedForks,
                samples,
                cleanSamples,
                gcCount,
                discards,
                kept,
                notes,
                failure,
                found,
                forks);
    }
}
