package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.QuietRatio;
import dev.mark9.internal.common.stats.Stats;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How much of the machine's noise is in a finished case's figures. */
public record CaseNoise(CaseData result) {
    /** The parent JVM's own work can take a few percent on two cores. */
    static final double NOTABLE_LOSS = 0.1;

    private static final double MAX_DISTURBANCE_GAP = 0.2;
    /** A neighbour that switches during more of the samples than this may have been in the clean ones too. */
    private static final double FAST_SWITCHING = 0.2;

    private static final double NOTABLE_UNSEEN = 0.05;
    private static final double OFTEN_PREEMPTED = 0.05;
    private static final double MOSTLY = 0.5;

    /** Neighbours also share caches and memory. Where the core is always busy, that adds up to about twice this to real code on a quiet one. */
    private static final double SHARED_CACHES = 0.015;

    static boolean isProbed(List<ForkData> forks) {
        return forks.stream().anyMatch(fork -> Probe.ran(fork.core().quietProbe()));
    }

    /** Whether the machine's noise has been kept out of a fork's figures, so that what is left is the benchmark's doing. */
    public static boolean isDenoised(ForkData fork) {
        return fork.core().quiet() && fork.core().switchShare() <= FAST_SWITCHING;
    }

    /** Whether the probe chose the samples of the whole case. */
    public boolean isDenoised() {
        return isQuiet() && result.used().stream().allMatch(CaseNoise::isDenoised);
    }

    /** Whether its figure is that of a quiet core. */
    private boolean isQuiet() {
        return result.choice().quietCore();
    }

    /** The share of the probe's readings, in all its forks, that met a busy core. */
    public double busyShare() {
        return busyShare(result.forks());
    }

    static double busyShare(List<ForkData> forks) {
        return Stats.mean(Stats.of(forks, fork -> fork.core().busyShare()));
    }

    /** The relative standard deviation between runs that is to be expected of a host as busy as these forks found it. */
    public static double expectedDrift(List<ForkData> forks) {
        return SHARED_CACHES * busyShare(forks);
    }

    /** Whether the host was busy for most of the time. Its clock and its memory are slower then, even for a quiet core. */
    public static boolean wasBusySpell(List<ForkData> forks) {
        return busyShare(forks) > MOSTLY
                || Stats.mean(Stats.of(
                                forks,
                                fork -> (double) fork.taints().discards().getOrDefault(Taint.PREEMPTED.id(), 0L)
                                        / (double) Math.max(1, fork.counts().samples())))
                        > OFTEN_PREEMPTED;
    }

    /** Whether a neighbour's bursts were so much shorter than a sample that they are in the clean ones. */
    public boolean hidesBursts() {
        return isQuiet()
                && Stats.mean(Stats.of(
                                result.used(),
                                fork -> new Switching(
                                                fork.core().busyShare(),
                                                fork.core().switchShare())
                                        .unseenShare()))
                        > NOTABLE_UNSEEN;
    }

    /** Whether the probe ran in any of the forks that are used. It cannot with the JIT off, for example. */
    public boolean isProbed() {
        return isProbed(result.used());
    }

    /** The share of samples that something outside the JVM disturbed, at most: one with both causes counts twice. */
    public double disturbedShare() {
        Map<String, Long> discards = result.counts().discards();
        return Math.min(
                1,
                lostShare()
                        + (discards.getOrDefault(Taint.BUSY_CORE.id(), 0L)
                                        + discards.getOrDefault(Taint.PREEMPTED.id(), 0L))
                                / Math.max(1.0, (double) result.counts().samples()));
    }

    /** The share of the time that other processes took, and that is still in the figures. */
    public double lostShare() {
        return result.used().stream()
                .map(fork -> fork.taints().lostShare())
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .average()
                .orElse(0);
    }

    public boolean lostMuch() {
        return lostShare() > NOTABLE_LOSS;
    }

    /** The causes of disturbance that no fork could see. */
    public List<String> unobserved() {
        List<List<String>> each =
                result.forks().stream().map(fork -> fork.taints().unobserved()).toList();
        return each.stream()
                .flatMap(List::stream)
                .distinct()
                .filter(cause -> each.stream().allMatch(causes -> causes.contains(cause)))
                .toList();
    }

    /** Whether the system gave no sign at all of other processes' work. */
    public boolean isBlind() {
        return unobserved().contains(Taint.PREEMPTED.id())
                && result.forks().stream().allMatch(fork -> fork.taints().lostShare() == null);
    }

    /** Whether anything was watched that could show a single sample to be free of other processes' work. */
    public boolean knowsClean() {
        if (result.mode().threads() > 1) {
            return result.counts().cleanSamples() > 0 && !isBlind();
        }
        return !result.counts().discards().isEmpty()
                && !unobserved().containsAll(List.of(Taint.PREEMPTED.id(), Taint.BUSY_CORE.id()));
    }

    /** Whether the probe saw a busy core, and the figure had to include it. */
    private boolean restsOnBusyCore() {
        // A fork that is quiet by its own account was outvoted, or took a neighbour's steady ratio for the quiet one.
        return !isQuiet()
                && isProbed(result.forks())
                && (disturbedShare() > MOSTLY
                        || result.forks().stream().anyMatch(fork -> fork.core().quiet()));
    }

    /** Whether its figure rests on a busy core, by the run's quiet ratio. Its own forks may all have been quiet, beside a rival that the probe cannot watch. */
    public boolean restsOnBusyCore(QuietRatio quietRatio) {
        return restsOnBusyCore() && !result.forks().stream().allMatch(fork -> QuietForks.wasQuiet(fork, quietRatio));
    }

    /**
     * Why noise forbids a verdict between this and a case that was measured apart; empty if it does not.
     *
     * @param sameProbe whether the two had the same JVM and processor, without which the probe's values differ
     */
    public String objection(CaseNoise other, boolean sameProbe) {
        if (hidesBursts() || other.hidesBursts()) {
            return "the host's load came in bursts shorter than a sample in one of the runs";
        } else if (restsOnBusyCore() && other.restsOnBusyCore()) {
            return "the core was busy in both runs, and how busy cannot be told";
        } else if (lostMuch() || other.lostMuch()) {
            return "other processes took much of the threads' time in one of the runs";
        }
        // A run that never met a quiet core took a busy one for quiet.
        boolean equal = (isQuiet() && other.isQuiet())
                ? !sameProbe
                        || Probe.agree(
                                result.used().get(0).core().quietProbe(),
                                other.result.used().get(0).core().quietProbe())
                : (isQuiet() == other.isQuiet()
                        && Math.abs(disturbedShare() - other.disturbedShare()) <= MAX_DISTURBANCE_GAP);
        return equal ? "" : "the machine was not equally quiet in the two runs";
    }

    /** The empty loop's time on a quiet core. Its one short calibration may have met a busy one, where it runs at half speed. */
    public static double quietEmptyLoopNanos(Environment environment, QuietRatio quietRatio) {
        return environment.emptyLoopNs()
                * (Probe.isKnown(quietRatio) && environment.emptyLoopProbe() > quietRatio.ratio()
                        ? quietRatio.ratio() / environment.emptyLoopProbe()
                        : 1);
    }
}
