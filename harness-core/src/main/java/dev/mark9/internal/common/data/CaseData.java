package dev.mark9.internal.common.data;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.mark9.internal.common.stats.Stats;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of one case. A failed case has no figures. Times and bytes are per operation.
 *
 * @param stopReason why it got no more forks; null in files that do not say
 * @param environment its index among the run's environments
 */
public record CaseData(
        @JsonUnwrapped CaseId id,
        ModeData mode,
        Status status,
        @JsonUnwrapped Figures figures,
        double elapsedSeconds,
        @Nullable StopReason stopReason,
        int environment,
        @JsonUnwrapped ForkChoice choice,
        @JsonUnwrapped Counts counts,
        List<WarningData> warnings,
        @Nullable Failure failure,
        List<Profile> profiles,
        List<ForkData> forks) {
    /** No time is longer: about a day. */
    public static final double LONGEST_NANOS = 1e14;

    /** Whether it has figures. */
    public enum Status {
        OK,
        FAILED
    }

    /**
     * What it costs.
     *
     * @param latencyNs percentiles, if the mode is latency
     * @param cyclesPerOp the time in processor cycles; null where the clock could not be gauged
     * @param drift the relative standard deviation between runs that the interval allows for, since the host was busy; null if none
     * @param cpuNs the CPU time of all its threads; null unless several were at work
     * @param work null unless it was counted
     */
    public record Figures(
            @Nullable Interval timeNs,
            @Nullable Double withGcNs,
            @Nullable Double rawNs,
            @Nullable Double bytesPerOp,
            Map<String, Double> latencyNs,
            List<Metric> metrics,
            @Nullable Double cyclesPerOp,
            @Nullable Double drift,
            @Nullable Double cpuNs,
            @Nullable Work work) {}

    /** Sums over all its forks. */
    public record Counts(
            long samples, long cleanSamples, long gcCount, Map<String, Long> discards, List<String> kept) {}

    public static CaseData failed(CaseInfo info, Failure failure, double seconds, List<ForkData> forks) {
        return new CaseData(
                info.id(),
                info.mode(),
                Status.FAILED,
                new Figures(null, null, null, null, Map.of(), List.of(), null, null, null, null),
                seconds,
                StopReason.FAILED,
                info.environment(),
                new ForkChoice(false, List.of()),
                new Counts(0, 0, 0, Map.of(), List.of()),
                List.of(),
                failure,
                List.of(),
                forks);
    }

    /** The result of a case that was counted and not timed. */
    public static CaseData counted(CaseInfo info, Work work, double seconds) {
        return new CaseData(
                info.id(),
                info.mode(),
                Status.OK,
                new Figures(null, null, null, null, Map.of(), List.of(), null, null, null, work),
                seconds,
                null,
                info.environment(),
                new ForkChoice(false, List.of()),
                new Counts(0, 0, 0, Map.of(), List.of()),
                List.of(),
                null,
                List.of(),
                List.of());
    }

    public Optional<Work> work() {
        return Optional.ofNullable(figures.work);
    }

    public CaseData withWork(@Nullable Work work) {
        return with(new Figures(
                figures.timeNs,
                figures.withGcNs,
                figures.rawNs,
                figures.bytesPerOp,
                figures.latencyNs,
                figures.metrics,
                figures.cyclesPerOp,
                figures.drift,
                figures.cpuNs,
                work));
    }

    public boolean ok() {
        return status == Status.OK;
    }

    public String benchmark() {
        return id.benchmark();
    }

    public Map<String, String> params() {
        return id.params();
    }

    public String variant() {
        return id.variant();
    }

    public String label() {
        return id.label();
    }

    /** What a case is matched by across runs and sides. */
    public CaseId key() {
        return id.on("");
    }

    /** The time of a case that did not fail. */
    public Interval time() {
        return Objects.requireNonNull(figures.timeNs());
    }

    /** The time or the throughput, with its error. */
    public String headline() {
        return Units.figure(time().value(), mode, Units.digitsFor(time())) + Units.error(time());
    }

    public double withGc() {
        return Objects.requireNonNull(figures.withGcNs());
    }

    public double raw() {
        return Objects.requireNonNull(figures.rawNs());
    }

    public @Nullable Double bytesPerOp() {
        return figures.bytesPerOp();
    }

    public Map<String, Double> latencyNs() {
        return figures.latencyNs();
    }

    public List<Metric> metrics() {
        return figures.metrics();
    }

    public List<Integer> usedForks() {
        return choice.usedForks();
    }

    public List<ForkData> used() {
        return choice.from(forks);
    }

    /** The figures that comparisons are made from, one for each fork that is used. */
    public double[] forkFigures() {
        return Stats.of(used(), choice::withGc);
    }

    /** A copy with more warnings. */
    public CaseData warned(List<WarningData> more) {
        return concluded(
                stopReason, Stream.concat(more.stream(), warnings.stream()).toList());
    }

    public CaseData concluded(@Nullable StopReason reason, List<WarningData> notes) {
        return new CaseData(
                id,
                mode,
                status,
                figures,
                elapsedSeconds,
                reason,
                environment,
                choice,
                counts,
                notes,
                failure,
                profiles,
                forks);
    }

    /** A copy with its times scaled, so that {@link #withGc} is this. */
    public CaseData scaledTo(double withGc) {
        double factor = withGc / withGc();
        Interval time = time();
        Figures scaled = new Figures(
                new Interval(time.value() * factor, time.low() * factor, time.high() * factor),
                withGc() * factor,
                figures.rawNs,
                figures.bytesPerOp,
                figures.latencyNs,
                figures.metrics,
                figures.cyclesPerOp == null ? null : figures.cyclesPerOp * factor,
                figures.drift,
                figures.cpuNs,
                figures.work);
        return with(scaled);
    }

    private CaseData with(Figures others) {
        return new CaseData(
                id,
                mode,
                status,
                others,
                elapsedSeconds,
                stopReason,
                environment,
                choice,
                counts,
                warnings,
                failure,
                profiles,
                forks);
    }

    public CaseData withProfiles(List<Profile> found) {
        return new CaseData(
                id,
                mode,
                status,
                figures,
                elapsedSeconds,
                stopReason,
                environment,
                choice,
                counts,
                warnings,
                failure,
                found,
                forks);
    }

    /** The same result as part of another run. */
    public CaseData moved(String newVariant, int newEnvironment) {
        return new CaseData(
                id.on(newVariant),
                mode,
                status,
                figures,
                elapsedSeconds,
                stopReason,
                newEnvironment,
                choice,
                counts,
                warnings,
                failure,
                profiles,
                forks);
    }
}
