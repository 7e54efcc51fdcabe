package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ForkChoice;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What the probe's latency-bound loop shows of the processor's clock. It can be gauged only on a quiet core. */
public final class ClockSpeed {
    /** Cycles are trusted over time where they vary between forks by less than this share of what the time does. */
    private static final double FOLLOWS = 0.6;

    private ClockSpeed() {}

    /** The relative half-width that the clock adds to an interval, from how much it differed among the chosen forks. */
    public static double error(List<ForkData> forks, ForkChoice choice, double alpha) {
        double[] paces = Stats.of(choice.from(forks), fork -> fork.core().paceNs());
        return choice.quietCore() && paces.length > 1 && Arrays.stream(paces).allMatch(pace -> pace > 0)
                ? Stats.z(alpha) * Stats.cv(paces)
                : 0;
    }

    /** A fork's time in proportion to its cycles, or as it is if the clock was not gauged. */
    public static double inCycles(double nanos, ForkData fork) {
        return nanos / Math.max(1, fork.core().paceNs());
    }

    /** These times of the chosen forks as processor cycles; empty unless the clock was gauged in all. */
    public static Optional<double[]> cycles(double[] times, List<ForkData> forks, ForkChoice choice) {
        double[] paces = Stats.of(choice.from(forks), fork -> fork.core().paceNs());
        return choice.quietCore() && Arrays.stream(paces).allMatch(pace -> pace > 0)
                ? Optional.of(IntStream.range(0, times.length)
                        .mapToDouble(i -> times[i] * Signal.PACE_CYCLES / paces[i])
                        .toArray())
                : Optional.empty();
    }

    /** Whether the forks of these cases show that the code's time follows the clock, as that of code that waits does not. */
    public static boolean isFollowed(CaseData... cases) {
        double inTime = 0;
        double inCycles = 0;
        for (CaseData result : cases) {
            inTime += Math.pow(Stats.cv(result.forkFigures()), 2);
            inCycles += cycles(result.forkFigures(), result.forks(), result.choice())
                    .map(cycles -> Math.pow(Stats.cv(cycles), 2))
                    .orElse(Double.POSITIVE_INFINITY);
        }
        return inCycles < FOLLOWS * FOLLOWS * inTime;
    }

    /** The longest cycle time among these forks; 0 if none is known. */
    public static double cycleNanos(List<ForkData> forks) {
        return forks.stream().mapToDouble(fork -> fork.core().paceNs()).max().orElse(0) / Signal.PACE_CYCLES;
    }

    /** How much slower the clock was for one case than for another; 1 if that is not known. */
    public static double slowdown(CaseData baseline, CaseData rival) {
        return baseline.choice().quietCore() && rival.choice().quietCore() ? pace(rival) / pace(baseline) : 1;
    }

    private static double pace(CaseData result) {
        return Math.max(
                1, Stats.mean(Stats.of(result.used(), fork -> fork.core().paceNs())));
    }
}
