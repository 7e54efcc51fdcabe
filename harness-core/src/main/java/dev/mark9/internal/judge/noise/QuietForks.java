package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.ForkChoice;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.QuietRatio;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Tells which forks of a run met a quiet core. A fork that ran before the core was ever seen quiet took a busy ratio for the quiet one. */
public final class QuietForks {
    /** Slow calls leave too few samples to find a quiet stretch, however long they run. */
    private static final int MIN_SAMPLES_TO_WAIT = 100;

    private static final double UNLIKE_SHARES = 0.5;
    /** A neighbour on the core makes code at most this many times as slow. */
    public static final double WORST_NEIGHBOUR = 2.5;

    private final Map<Integer, QuietRatio> quietRatios = new HashMap<>();

    /** The lowest ratio that any fork in an environment has found so far, to within the probe's tolerance. */
    public QuietRatio quietRatio(int environment) {
        return quietRatios.getOrDefault(environment, QuietRatio.UNKNOWN);
    }

    /** Takes in a fork, and says whether it shows that earlier ones were not quiet after all. */
    public boolean add(int environment, ForkData fork) {
        QuietRatio known = quietRatio(environment);
        QuietRatio found = fork.core().quietProbe();
        boolean lower = Probe.isKnown(found) && (!Probe.isKnown(known) || found.ratio() < known.ratio());
        if (Probe.ran(found) && (!Probe.ran(known) || lower || Probe.agree(found, known))) {
            quietRatios.put(environment, found);
        }
        return lower && Probe.ran(known) && !Probe.agree(found, known);
    }

    public boolean wasQuiet(int environment, ForkData fork) {
        return wasQuiet(fork, quietRatio(environment));
    }

    static boolean wasQuiet(ForkData fork, QuietRatio quietRatio) {
        return fork.core().quiet() && Probe.agree(fork.core().quietProbe(), quietRatio);
    }

    /** A fork's time with its collector pauses, as it is best compared with another fork of its pass. */
    public static double beside(ForkData fork, ForkData other) {
        ForkData.Times times = fork.times();
        Double matched = times.matchedNs();
        boolean quiet = fork.core().quiet() && other.core().quiet();
        return (matched != null ? matched : quiet ? times.timeNs() : times.anyCoreNs()) + times.gcNs();
    }

    /**
     * Whether two forks met such unlike noise that it could explain their ratio. That happens when each stays on a core of its
     * own, and only one of those has a busy neighbour.
     */
    public static boolean areUnlike(ForkData fork, ForkData other) {
        return fork.times().matchedNs() == null
                && !(fork.core().quiet() && other.core().quiet())
                && Math.abs(fork.core().busyShare() - other.core().busyShare()) > UNLIKE_SHARES
                && Math.abs(Math.log(beside(fork, other) / beside(other, fork))) < Math.log(WORST_NEIGHBOUR);
    }

    /** The passes in which other processes took little from any of these forks, if there are enough of them, or else all. */
    public static List<Integer> undisturbed(List<Integer> passes, List<List<ForkData>> forks, int needed) {
        List<Integer> some = passes.stream()
                .filter(pass -> forks.stream()
                        .allMatch(each -> Objects.requireNonNullElse(
                                        each.get(pass).taints().lostShare(), 0.0)
                                <= CaseNoise.NOTABLE_LOSS))
                .toList();
        return some.size() >= needed ? some : passes;
    }

    /** Whether more forks like these could meet a quiet core. */
    public static boolean isWorthWaiting(List<ForkData> forks) {
        return CaseNoise.isProbed(forks)
                && forks.stream()
                        .allMatch(fork -> fork.core().quiet() || fork.counts().samples() >= MIN_SAMPLES_TO_WAIT);
    }

    /** Figures from quiet and busy cores are never mixed: either the quiet passes suffice, or the probe is ignored. */
    public static ForkChoice choose(List<Integer> passes, List<Integer> quiet, int needed) {
        List<Integer> both = quiet.stream().filter(passes::contains).toList();
        return both.size() >= needed ? new ForkChoice(true, both) : new ForkChoice(false, passes);
    }
}
