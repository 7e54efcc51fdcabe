package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ClockFit;
import dev.mark9.internal.common.data.ForkChoice;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** What the probe's latency-bound loop shows of the processor's clock. It can be gauged only on a quiet core. */
public final class ClockSpeed {
    /** Cycles are trusted over time where they vary between forks by less than this share of what the time does. */
    private static final double FOLLOWS = 0.6;

    /** Other causes that come with the host's load can move a time by this much, so a clock that hardly moves shows no slope. */
    private static final double OTHER_CAUSES = 0.002;

    private static final int MIN_TURNS = 6;

    /** A turn with fewer calm samples than this says too little. */
    private static final double LEAST_SHARE = 0.1;

    private ClockSpeed() {}

    /**
     * What a fork's turns show; empty if none met a quiet core. A busy host slows the clock and disturbs samples at the same
     * times, so each turn is judged by its least disturbed samples.
     */
    public static Optional<ClockFit> fit(List<SampleBatch> turns, SampleFilter filter) {
        Set<Sample> calm = Collections.newSetFromMap(new IdentityHashMap<>());
        calm.addAll(filter.usesProbe() ? filter.calmest(filter.clean(filter.samples())) : List.of());
        SimpleRegression line = new SimpleRegression();
        double fastest = Double.POSITIVE_INFINITY;
        double jitter = jitter(filter.samples().stream().filter(calm::contains).toList());
        double noise = 0;
        for (SampleBatch turn : turns) {
            List<Sample> some = turn.samples().stream().filter(calm::contains).toList();
            if (some.size() >= LEAST_SHARE * turn.samples().size()) {
                double pace = Stats.mean(Stats.of(some, Sample::paceNanos));
                fastest = Math.min(fastest, pace);
                noise += jitter / some.size();
                line.addData(Math.log(pace), Math.log(Stats.quantile(Stats.of(some, filter::perCall), 0.25)));
            }
        }
        double error = Math.hypot(
                line.getSlopeStdErr(), OTHER_CAUSES / Math.sqrt(line.getXSumSquares() / (double) line.getN()));
        // A turn of slow calls has few readings of the clock. What is only noise in those would flatten the slope.
        double real = 1 - noise / line.getXSumSquares();
        return line.getN() == 0
                ? Optional.empty()
                : Optional.of(
                        line.getN() >= MIN_TURNS && Double.isFinite(error) && real > 0
                                ? new ClockFit(fastest, line.getSlope() / real, error / real, 0)
                                : new ClockFit(fastest, 0, 0, 0));
    }

    /** The variance of the log of a single reading about the clock's speed at that time. */
    private static double jitter(List<Sample> samples) {
        return IntStream.range(1, samples.size())
                .mapToDouble(i -> Math.pow(
                                Math.log((double) samples.get(i).paceNanos()
                                        / samples.get(i - 1).paceNanos()),
                                2)
                        / 2)
                .average()
                .orElse(0);
    }

    /** Has a case's figures stand for a top speed, as far as its forks show that its time follows the clock. */
    public static ForkChoice atTop(ForkChoice choice, List<ForkData> forks, TopClock.Pace top) {
        if (!isGauged(forks, choice)) {
            return choice;
        }
        ClockSlope slope = ClockSlope.of(SlopeEvidence.of(choice.from(forks)));
        return choice.at(new ClockFit(top.nanos(), slope.value(), slope.error(), top.error()));
    }

    private static boolean isGauged(List<ForkData> forks, ForkChoice choice) {
        return choice.quietCore()
                && choice.from(forks).stream().allMatch(fork -> fork.core().paceNs() > 0);
    }

    /** The pace that a fork's figure stands for. */
    private static double pace(ForkData fork, ForkChoice choice) {
        return fork.core().paceNs() * choice.scale(fork);
    }

    /**
     * The relative standard error that the clock adds to a figure, however many forks there are. A figure that is brought to the
     * top speed is as uncertain as its slope and that speed. Any other has the clock's whole spread.
     */
    public static double error(List<ForkData> forks, ForkChoice choice) {
        double[] paces = Stats.of(choice.from(forks), fork -> fork.core().paceNs());
        ClockFit fit = choice.clock();
        if (fit != null) {
            return Math.hypot(
                    fit.slopeError() * Math.log(Stats.mean(paces) / fit.topPaceNs()), fit.slope() * fit.topError());
        }
        return isGauged(forks, choice) && paces.length > 1 ? Stats.cv(paces) : 0;
    }

    /** A fork's time in proportion to its cycles, or as it is if the clock was not gauged. */
    public static double inCycles(double nanos, ForkData fork) {
        return nanos / Math.max(1, fork.core().paceNs());
    }

    /** These times of the chosen forks as processor cycles; empty unless the clock was gauged in all. */
    public static Optional<double[]> cycles(double[] times, List<ForkData> forks, ForkChoice choice) {
        double[] paces = Stats.of(choice.from(forks), fork -> pace(fork, choice));
        return isGauged(forks, choice)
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
            ForkChoice asMeasured = result.choice().at(null);
            double[] times = Stats.of(result.used(), asMeasured::withGc);
            inTime += Math.pow(Stats.cv(times), 2);
            inCycles += cycles(times, result.forks(), asMeasured)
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

    /** The pace that a case's figure stands for. */
    public static double pace(CaseData result) {
        return Math.max(1, Stats.mean(Stats.of(result.used(), fork -> pace(fork, result.choice()))));
    }
}
