package dev.mark9.internal.judge.diagnose;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.CaseNoise;
import dev.mark9.internal.judge.noise.ClockSpeed;
import dev.mark9.internal.judge.noise.Taint;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Warnings that a figure is uncertain, and whether the machine is the cause. */
final class NoiseChecks {
    private static final int MIN_SAMPLES_TO_JUDGE_NOISE = 30;

    private NoiseChecks() {}

    static Optional<WarningData> noisyMachine(Evidence evidence) {
        CaseData result = evidence.result();
        CaseNoise noise = evidence.noise();
        if (noise.lostMuch()) {
            return evidence.warn(
                    WarningId.NOISY_MACHINE,
                    "other processes kept its threads waiting for " + Units.percent(noise.lostShare())
                            + " of their time, and that is in the figure.",
                    "Stop other work, or give it more cores.",
                    Map.of("lostShare", noise.lostShare()));
        }
        boolean judged = !evidence.decided() && result.counts().samples() >= MIN_SAMPLES_TO_JUDGE_NOISE;
        String message;
        if (result.counts().kept().contains(Taint.PREEMPTED.id()) && result.raw() / result.withGc() > 1.25) {
            message =
                    "other processes took the core in nearly every sample; the time leaves the waits out, but not their side effects.";
        } else if (judged && noise.restsOnBusyCore(evidence.quietRatio())) {
            message =
                    "the core was seldom quiet, so the figure includes samples taken while something else was using it.";
        } else if (judged && noise.hidesBursts()) {
            message = "something else used the core in bursts shorter than a sample, and they are in the figure.";
        } else {
            return Optional.empty();
        }
        return evidence.warn(
                WarningId.NOISY_MACHINE,
                message,
                "Stop other work, or raise --max-time."
                        + (evidence.live() ? "" : " A live 'mark9 compare' holds even so."),
                Map.of("disturbedShare", noise.disturbedShare(), WarningData.BUSY_SHARE, noise.busyShare()));
    }

    static Optional<WarningData> imprecise(Evidence evidence) {
        CaseData result = evidence.result();
        double error = result.time().relativeError();
        double tolerance = evidence.tolerance();
        if (result.forks().size() == 1 && !evidence.environment().inProcess()) {
            return Optional.of(WarningData.ONE_FORK);
        } else if (error <= tolerance) {
            return Optional.empty();
        }
        double drift = Stats.z(evidence.alpha())
                * Objects.requireNonNullElse(result.figures().drift(), 0.0);
        double machine = Math.max(drift, Stats.z(evidence.alpha()) * ClockSpeed.error(result.forks(), result.choice()));
        String wide = "the interval is wider than ±" + Units.percent(tolerance);
        Map<String, Double> figures = new TreeMap<>(Map.of("relativeError", error, "precision", evidence.precision()));
        // The machine is the cause if the interval would be narrow enough without its part, or if that alone is too
        // wide.
        boolean moved = machine > tolerance || error * error - machine * machine <= tolerance * tolerance;
        if (!moved && !CaseNoise.wasBusySpell(result.forks())) {
            return evidence.warn(
                    WarningId.IMPRECISE,
                    wide + ".",
                    "Raise --max-time or --forks, or accept a wider --precision.",
                    figures);
        }
        figures.put(WarningData.BUSY_SHARE, evidence.noise().busyShare());
        return evidence.warn(
                WarningId.IMPRECISE,
                wide
                        + (!moved
                                ? ", for the host was busy."
                                : drift == machine
                                        ? ", for other guests shared the caches and the memory."
                                        : ", for the processor's clock varied."),
                (moved ? "More forks cannot cure that. Fix the clock's speed" : "Raise --max-time")
                        + ", accept a wider --precision, or judge changes with a live 'mark9 compare'.",
                figures);
    }
}
