package dev.mark9.internal.judge.sampling;

import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;

/**
 * The bounds on one fork, in nanoseconds.
 *
 * @param sample how long a sample should last at least
 * @param shortestSample how short repeated collections may make it
 * @param turn the usual length of a turn
 * @param paired whether other forks take turns in between
 * @param ratioOnly whether only its ratio to those forks is wanted, which needs no quiet core
 * @param matched whether it compiles by a plan, and makes the calls that a {@link Lockstep} counts out
 * @param replaceable whether another fork must be started in its place if it meets no quiet core
 * @param warmup the least warm-up
 * @param caseBudget the case's budget, of which the rest are shares
 */
public record ForkBudget(
        long sample,
        long shortestSample,
        long turn,
        long leadIn,
        boolean paired,
        boolean ratioOnly,
        boolean matched,
        boolean replaceable,
        long warmup,
        long caseBudget,
        boolean inProcess) {
    private static final long MIN_SAMPLE = 250_000;
    private static final long SOLO_TURN = 20_000_000;
    private static final long PAIRED_TURN = 5_000_000;

    /** A comparison needs more forks than a figure does, so they are as long as those of a {@code run} with this part of its budget. */
    private static final int GATE_SHARE = 4;

    /**
     * Where a fork stands.
     *
     * @param paired whether other forks take turns in between
     * @param gate whether it is a side of a {@code compare}
     * @param matched whether it compiles by a plan, and makes the calls that a {@link Lockstep} counts out
     * @param replaceable whether another fork must be started in its place if it meets no quiet core
     */
    public record Role(boolean paired, boolean gate, boolean matched, boolean replaceable) {
        public static final Role ALONE = new Role(false, false, false, false);
    }

    public static ForkBudget of(Settings settings, double timerErrorNs, Role role) {
        boolean paired = role.paired;
        long caseBudget = role.gate
                ? Math.max(1, settings.inCompare().get(Options.MAX_TIME).toNanos() / GATE_SHARE)
                : settings.get(Options.MAX_TIME).toNanos();
        return new ForkBudget(
                Math.max(MIN_SAMPLE, (long) (1000 * timerErrorNs)),
                (long) (100 * timerErrorNs),
                paired ? PAIRED_TURN : Math.max(PAIRED_TURN, Math.min(SOLO_TURN, caseBudget / 400)),
                // A fork that is alone has long turns, and its figure does without their first samples.
                paired || settings.has(Options.LEAD_IN)
                        ? settings.get(Options.LEAD_IN).toNanos()
                        : 0,
                paired,
                paired && role.gate,
                role.matched,
                role.replaceable,
                settings.get(Options.WARMUP).toNanos(),
                caseBudget,
                settings.isInProcess());
    }

    /** How short a neighbour's bursts may make a sample. Below that, the monitors between samples take most of the time. */
    long sampleBetweenBursts() {
        return Math.max(MIN_SAMPLE / 5, 10 * shortestSample);
    }

    /** How long a fork measures at least. */
    long measure() {
        return Math.max(50_000_000, Math.min(2_000_000_000, caseBudget / (ratioOnly ? 50 : 32)));
    }

    /**
     * How much of that must be clean. Launches differ by more than this much leaves uncertain, so time is better spent on
     * another fork. In a pair much of that difference cancels, and more pays.
     */
    long clean() {
        return measure() / (paired ? 4 : 10);
    }

    /** How much will do when no more came. Less leaves a figure to a few samples between busy ones, which read high. */
    long leastClean() {
        return clean() / 2;
    }

    /** How long it waits for clean samples. */
    long patience() {
        return Math.max(measure(), caseBudget / 6);
    }

    /** How much longer it waits if too few came. A new fork would take as long to get this far, and have no better chance then. */
    long overtime(long warmupNanos) {
        return replaceable ? Math.min(warmupNanos + patience(), caseBudget / 2) : 0;
    }

    /** How long a case's first fork runs at least, in case the compiler is only counting towards a threshold. */
    long firstFork() {
        return caseBudget / (ratioOnly ? 6 : 3);
    }

    /** Until when a moving level extends warm-up. It outlasts the first fork's watch, which would otherwise be in vain. */
    long trendCap() {
        return warmup + caseBudget / 2;
    }

    /** For how long it waits for the heap to stop growing. */
    long faultCap() {
        return warmup + caseBudget / 2;
    }

    /** Until when compilation extends warm-up. In-process it is never all the benchmark's, and may never end. */
    long compileCap() {
        return warmup + Math.max(inProcess ? caseBudget / 4 : caseBudget, 2 * measure());
    }

    /** A matched fork's warm-up has as many calls as would take this long in warm code. */
    long countedWarmup() {
        return Math.max(100_000_000, caseBudget / 40);
    }

    /** The counted warm-up under a plan that delays the top compiler by this factor. */
    long countedWarmup(double delay) {
        return (long) ((double) countedWarmup() * Math.max(1, delay / 2));
    }

    /** The counted warm-up of a case's first pair, which is longer so as to see rare costs. */
    long firstCountedWarmup() {
        return Math.max(countedWarmup(), caseBudget / 10);
    }

    /** For how long its calls may extend that warm-up, by being slow or by still getting faster. */
    long countedWarmupCap() {
        return Math.max(4 * countedWarmup(), caseBudget / 5);
    }

    /** For how long a far slower fork still makes all the calls that the other does. */
    long keepingUp() {
        return 6 * countedWarmup();
    }

    /** How long a matched fork measures at least. */
    long leastInLockstep() {
        return Math.max(50_000_000, caseBudget / 64);
    }
}
