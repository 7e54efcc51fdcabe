package dev.mark9.internal.judge.history;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ClockFit;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.CaseNoise;
import dev.mark9.internal.judge.noise.ClockSpeed;
import dev.mark9.internal.judge.noise.TopClock;
import dev.mark9.internal.judge.noise.UsualClock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/**
 * How far a machine's figures move between runs, beyond what their forks explain. It is learned from whatever has been
 * measured more than once: cases whose code has not changed, and the processor's clock.
 *
 * @param series the latest readings of each such thing, the oldest series first
 * @param usualPaceNs that of the {@link UsualClock}; 0 if there is none yet
 * @param probe is kept in the same file
 * @param launches so is this
 */
public record Drift(Map<String, List<Reading>> series, double usualPaceNs, ProbeRecord probe, LaunchRecord launches) {
    public static final Drift NONE = new Drift(Map.of(), 0, ProbeRecord.NONE, LaunchRecord.NONE);

    private static final String CLOCK = "clock";
    private static final int MAX_SERIES = 500;
    private static final int MAX_READINGS = 8;
    private static final int MIN_DIFFERENCES = 3;

    /** A run whose top speed is within this share of the usual one confirms it. */
    private static final double NEAR = 0.1;

    /** A few odd launches must not count as drift, so it has to explain only this share of the differences. */
    private static final double EXPLAINED = 0.8;

    /** That share of Student's distribution lies within about this many standard errors, with a run's few forks. */
    private static final double WITHIN = 1.5;

    /**
     * One figure.
     *
     * @param error its relative standard error
     * @param busy whether the host was busy for most of the time
     */
    public record Reading(double value, double error, boolean busy) {}

    /** The relative standard deviation between runs on a quiet host; 0 if too little is known. */
    public double sd() {
        return sd(false);
    }

    /** The drift between all runs, busy ones included. Only a run on a busy host uses it, so a busy spell does not widen later quiet runs. */
    public double busySd() {
        return sd(true);
    }

    private double sd(boolean withBusy) {
        return Math.max(sd(CLOCK::equals, withBusy), sd(Drift::isCase, withBusy));
    }

    public Optional<UsualClock> usualClock() {
        return usualPaceNs > 0
                ? Optional.of(
                        new UsualClock(usualPaceNs, sd(Drift::isCase, false), sd(Drift::isCase, true), probe.slopes()))
                : Optional.empty();
    }

    private static boolean isCase(String key) {
        return !key.equals(CLOCK);
    }

    private double sd(Predicate<String> keys, boolean withBusy) {
        DoubleStream.Builder needed = DoubleStream.builder();
        series.forEach((key, known) -> {
            List<Reading> readings =
                    known.stream().filter(reading -> withBusy || !reading.busy).toList();
            for (int i = 0; keys.test(key) && i < readings.size(); i++) {
                for (Reading earlier : readings.subList(0, i)) {
                    needed.add(neededFor(earlier, readings.get(i)));
                }
            }
        });
        double[] all = needed.build().filter(Double::isFinite).toArray();
        return all.length < MIN_DIFFERENCES ? 0 : Stats.quantile(all, EXPLAINED);
    }

    /** The least drift that makes the difference between two readings an ordinary one. */
    private static double neededFor(Reading first, Reading second) {
        double variance = Math.pow(Math.log(second.value / first.value) / WITHIN, 2);
        return Math.sqrt(Math.max(0, variance - first.error * first.error - second.error * second.error) / 2);
    }

    /**
     * With a run's figures added. Those from a busy core are left out, since they carry a warning of their own.
     *
     * @param code a checksum of all that the run's cases could load
     */
    public Drift after(RunData run, String code) {
        Map<String, List<Reading>> all = new LinkedHashMap<>(series);
        List<CaseData> quiet = run.results().stream()
                .filter(result -> result.figures().cyclesPerOp() != null
                        && result.usedForks().size() > 2)
                .toList();
        for (CaseData result : quiet) {
            // JVM arguments may hold secrets, so only a checksum is kept.
            String setting = result.label()
                    + result.mode()
                    + run.environmentOf(result).jvm()
                    + run.settings().get(Options.WARMUP.camelName());
            ClockFit fit = result.choice().clock();
            double[] times = Stats.of(result.used(), result.choice()::time);
            add(
                    all,
                    // Figures for different speeds of the clock are not of one series.
                    code + Integer.toHexString(setting.hashCode()) + " " + (fit == null ? 0 : fit.topPaceNs()),
                    new Reading(
                            result.time().value(),
                            Math.hypot(
                                    Stats.cv(times) / Math.sqrt(times.length),
                                    ClockSpeed.error(result.forks(), result.choice())),
                            CaseNoise.wasBusySpell(result.forks())));
        }
        TopClock clock = new TopClock();
        run.results().forEach(result -> result.forks().forEach(clock::add));
        List<ForkData> forks =
                quiet.stream().flatMap(result -> result.forks().stream()).toList();
        clock.pace()
                .filter(top -> !quiet.isEmpty())
                .ifPresent(top -> add(all, CLOCK, new Reading(top.nanos(), 0, CaseNoise.wasBusySpell(forks))));
        return new Drift(
                newest(all),
                usualAmong(Stats.of(all.getOrDefault(CLOCK, List.of()), Reading::value)),
                probe.after(run),
                launches.after(run));
    }

    /** As many of the last entries as a file keeps. */
    static <T> Map<String, T> newest(Map<String, T> all) {
        Map<String, T> newest = new LinkedHashMap<>();
        all.entrySet().stream()
                .skip(Math.max(0, all.size() - MAX_SERIES))
                .forEach(each -> newest.put(each.getKey(), each.getValue()));
        return newest;
    }

    /** Every new usual speed is a step in all figures, so the old one stays while any of the latest runs came near it. */
    private double usualAmong(double[] paces) {
        return paces.length == 0 || Arrays.stream(paces).anyMatch(pace -> Math.abs(usualPaceNs / pace - 1) <= NEAR)
                ? usualPaceNs
                : Stats.median(paces);
    }

    private static void add(Map<String, List<Reading>> all, String key, Reading reading) {
        List<Reading> readings = new ArrayList<>(Objects.requireNonNullElse(all.remove(key), List.of()));
        readings.add(reading);
        all.put(key, readings.subList(Math.max(0, readings.size() - MAX_READINGS), readings.size()));
    }
}
