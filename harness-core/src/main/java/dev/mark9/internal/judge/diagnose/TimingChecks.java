package dev.mark9.internal.judge.diagnose;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Timeline;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.common.stats.Stats;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Warnings about calls that are too short for the timer, or too long for their schedule. */
final class TimingChecks {
    /** A timing must be this many times the timer's error. */
    private static final double TIMER_MULTIPLE = 20;

    /** A rate is sustained if this share of it is reached. */
    private static final double SUSTAINED = 0.98;

    /** Where calls pile up, latency grows between a fork's halves by about half of the time that is lost. This share is enough. */
    private static final double BACKLOG_SHARE = 0.125;

    private TimingChecks() {}

    static Optional<WarningData> overloaded(Evidence evidence) {
        CaseData result = evidence.result();
        double rate = result.mode().rate();
        if (rate == 0) {
            return Optional.empty();
        }
        double calls = result.forks().stream()
                        .mapToDouble(fork -> (double) fork.counts().operations())
                        .sum()
                / evidence.info().operationsPerCall();
        double seconds = result.forks().stream()
                .mapToDouble(fork ->
                        fork.progress().elapsedSeconds() - fork.progress().warmupSeconds())
                .sum();
        double achieved = calls / seconds;
        double growth = Stats.median(Stats.of(result.forks(), fork -> growthNs(fork.timeline())))
                * evidence.info().operationsPerCall()
                / 1e9;
        if (!pilesUp(achieved / rate, seconds / result.forks().size(), growth)) {
            return Optional.empty();
        }
        return evidence.warn(
                WarningId.OVERLOADED,
                "it made " + Units.large(achieved, 3) + " calls a second of the " + Units.large(rate, 3)
                        + " that were due, so its latency grows for as long as it runs.",
                "Lower --rate. The throughput mode shows the most that it can do.",
                Map.of("rate", rate, "achievedRate", achieved));
    }

    /**
     * Whether calls were left undone because they queued. A stall at a fork's end leaves some undone too, and so do calls that are still in
     * flight and a schedule that a busy machine has moved, but then the latency does not grow.
     */
    static boolean pilesUp(double shareOfRate, double forkSeconds, double growthSeconds) {
        return shareOfRate <= SUSTAINED && growthSeconds >= BACKLOG_SHARE * (1 - shareOfRate) * forkSeconds;
    }

    /** The median time of an operation in the second half of a fork's measurement, less that in the first. */
    static double growthNs(Timeline line) {
        double[] times = IntStream.range(0, line.samples().length)
                .filter(row -> line.measured()[row] && line.samples()[row] > 0)
                .mapToDouble(row -> line.cleanNs()[row] > 0 ? line.cleanNs()[row] : line.discardedNs()[row])
                .toArray();
        int half = times.length / 2;
        return half == 0
                ? 0
                : Stats.median(Arrays.copyOfRange(times, half, times.length))
                        - Stats.median(Arrays.copyOf(times, half));
    }

    static Optional<WarningData> timerBound(Evidence evidence) {
        double timing = Stats.median(
                Stats.of(evidence.result().forks(), each -> each.counts().sampleNs()));
        double error = evidence.environment().timer().timerErrorNs();
        if (timing >= TIMER_MULTIPLE * error) {
            return Optional.empty();
        }
        return evidence.warn(
                WarningId.TIMER_BOUND,
                "each timing lasts " + Units.time(timing) + ", and the timer can be off by " + Units.time(error) + ".",
                evidence.result().mode().isBatched()
                        ? "Put more calls in the batch."
                        : evidence.result().mode().is(Mode.LATENCY)
                                ? "Calls this short have no latency that can be timed; use the time mode, or do more work in each."
                                : "Do more work in each call, or replace Level.CALL fixtures with inputs prepared for many calls.",
                Map.of("timingNs", timing, "timerErrorNs", error));
    }
}
