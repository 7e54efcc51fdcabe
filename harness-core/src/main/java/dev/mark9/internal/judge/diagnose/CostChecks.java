package dev.mark9.internal.judge.diagnose;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.judge.noise.CaseNoise;
import dev.mark9.internal.judge.noise.ClockSpeed;
import dev.mark9.internal.judge.noise.Taint;
import java.util.Map;
import java.util.Optional;

/** Warnings about what the figure is made of. */
final class CostChecks {
    private static final double NEAR_EMPTY = 1.25;
    /** An empty loop takes one cycle or two, depending on where its code happens to lie. */
    private static final double EMPTY_CYCLES = 2;

    private static final double NEAR_EMPTY_CYCLES = 2.3;
    private static final double JAVA_SINK_CYCLES = 3;
    private static final double COMPILED_EMPTY_NANOS = 0.8;

    private static final double GC_SHARE = 0.1;

    private CostChecks() {}

    static Optional<WarningData> eliminated(Evidence evidence) {
        // Noise only adds time, so the fastest sample is the one to set beside the empty loop's fastest.
        double fastest = evidence.result().forks().stream()
                .mapToDouble(fork -> fork.distribution().summary().min())
                .min()
                .orElseThrow();
        double perCall = fastest * evidence.info().operationsPerCall();
        double cycle = ClockSpeed.cycleNanos(evidence.result().forks());
        double empty = emptyLoopNanos(evidence, cycle);
        // A method that is usually free and now and then dear has not been removed.
        if (perCall > Math.max(NEAR_EMPTY * empty, NEAR_EMPTY_CYCLES * cycle)
                || evidence.result().time().value() > 3 * fastest) {
            return Optional.empty();
        }
        return evidence.warn(
                WarningId.ELIMINATED,
                "as fast as an empty method (" + Units.time(empty)
                        + "), so the JIT probably removed the work or folded it to a constant.",
                "Return the result or pass it to a Blackhole, and read the inputs from fields that are not final.",
                Map.of("fastestCallNs", perCall, "emptyLoopNs", empty));
    }

    /** The one short calibration may have read high, so it is bounded. */
    private static double emptyLoopNanos(Evidence evidence, double cycle) {
        Environment environment = evidence.environment();
        double calibrated = CaseNoise.quietEmptyLoopNanos(environment, evidence.quietRatio());
        if (cycle > 0) {
            return Math.min(calibrated, (environment.compilerBlackholes() ? EMPTY_CYCLES : JAVA_SINK_CYCLES) * cycle);
        }
        // In-process the compiler may have been busy with other code for the whole calibration.
        return environment.inProcess() ? Math.min(calibrated, COMPILED_EMPTY_NANOS) : calibrated;
    }

    static Optional<WarningData> gcHeavy(Evidence evidence) {
        CaseData result = evidence.result();
        double pauseNs = Stats.mean(Stats.of(
                result.used(),
                fork -> fork.counts().gcPauseMs() * 1e6 / fork.counts().operations()));
        double share = Math.min(1, pauseNs * result.mode().threads() / result.withGc());
        boolean kept = result.counts().kept().contains(Taint.GC.id());
        // Where nothing is discarded, the time has the pauses in it already.
        if (share < GC_SHARE || (!kept && result.withGc() == result.time().value())) {
            return Optional.empty();
        }
        return evidence.warn(
                WarningId.GC_HEAVY,
                "collector pauses are " + Units.percent(share) + " of the cost, and "
                        + (kept
                                ? "nearly every call has one, so the time includes them."
                                : "the time leaves them out."),
                "Judge it by withGc, which depends on the heap's size and the collector; set those as in production.",
                Map.of("pauseShare", share));
    }
}
