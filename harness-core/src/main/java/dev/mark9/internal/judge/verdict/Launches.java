package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.stats.Variance;
import java.util.List;

/** What is known of a kind of pair before any has been measured. */
public enum Launches {
    MATCHED(3, 0.012, 3, 0.1, 1),
    /** If launches settle at one of two levels, up to a quarter of the pairs have the slow one on the new side alone. */
    NATURAL(4, 0.03, 1, 0.25, 1),
    /**
     * Both sides run in-process. No pass brings a fresh JVM, so more of them rule out no wild launch. The layout and the profiles
     * that they share can be worth 15%, unseen.
     */
    ONE_JVM(3, 0.03, 1, 0, 1.15);

    /** With fewer pairs, too little is known of how launches differ. */
    public final int leastPairs;

    private final double usualSd;
    private final int worthPairs;
    private final double chanceOfWild;
    private final double unseenFactor;

    Launches(int leastPairs, double usualSd, int worthPairs, double chanceOfWild, double unseenFactor) {
        this.leastPairs = leastPairs;
        this.usualSd = usualSd;
        this.worthPairs = worthPairs;
        this.chanceOfWild = chanceOfWild;
        this.unseenFactor = unseenFactor;
    }

    /** Several threads are at the mercy of the scheduler, and are trusted no more than natural forks whatever their plan. */
    public static Launches of(ModeData mode, List<ForkData> forks, boolean inProcess) {
        return inProcess ? ONE_JVM : mode.threads() == 1 && areMatched(forks) ? MATCHED : NATURAL;
    }

    /** A resumed run can hold both kinds, and then counts as natural. */
    public static boolean areMatched(List<ForkData> forks) {
        return !forks.isEmpty() && forks.stream().allMatch(fork -> fork.jitPlan() != null);
    }

    /** The least difference that counts, if the user asked for this one. */
    double threshold(double asked) {
        return unseenFactor == 1 ? asked : (1 + asked) * unseenFactor - 1;
    }

    /** How a pair's ratio usually varies, for a table that is too small to tell. */
    Variance prior() {
        return new Variance(usualSd * usualSd, worthPairs);
    }

    /** The fewest pairs that can show a change: a run of wild pairs looks certain to any test of means. */
    int leastPairsForChange(double alpha) {
        return Math.max(leastPairs, (int) Math.ceil(Math.log(alpha) / Math.log(chanceOfWild)));
    }
}
