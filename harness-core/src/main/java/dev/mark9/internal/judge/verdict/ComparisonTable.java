package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.SharedVariance;
import dev.mark9.internal.common.stats.Variance;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the live comparisons of a run share: what is known of their variance, and one chance of a false alarm. */
public final class ComparisonTable {
    /**
     * The tests allow a false {@code slower} in a whole table this much less often than a miss of one
     * interval. Real launches have heavier tails than the tests assume, which about doubles that chance.
     */
    private static final int RARER = 12;

    private int size;
    private final int shards;
    private final double falseAlarms;
    private final Map<Launches, SharedVariance<CaseId>> variances = new EnumMap<>(Launches.class);

    private final Map<CaseId, WorkChange> work = new HashMap<>();
    private final Set<CaseId> slower = new HashSet<>();

    /**
     * Starts an empty table.
     *
     * @param size the comparisons in all shards together
     */
    public ComparisonTable(Settings settings, int size) {
        this.size = Math.max(1, size);
        shards = settings.get(Options.SHARD).count();
        falseAlarms = falseAlarms(settings);
    }

    /** The nominal chance that a table of unchanged code has any {@code slower}. {@code faster} has as much again of its own. */
    public static double falseAlarms(Settings settings) {
        return settings.alpha() / RARER;
    }

    /** Takes the table to have so many comparisons in this shard, and as many in each of the others. */
    public void resize(int comparisons) {
        size = Math.max(1, comparisons * shards);
    }

    /** Takes in a comparison's variance, and gives what the whole table says of it. On resampled pairs that finds 2 points more slowdowns, 3 s a case sooner. */
    Variance share(CaseId id, Variance own, Launches launches) {
        return variances
                .computeIfAbsent(launches, key -> new SharedVariance<>())
                .moderate(id, own, launches.prior());
    }

    /** Takes in what counting found of a case, which is known before any timing. */
    public void counted(CaseId id, WorkChange change) {
        work.put(id, change);
    }

    /** Whether a case was counted, and nothing but its timing could speak against it. */
    boolean doesNoMore(CaseId id) {
        return work.containsKey(id) && work.get(id).seemsNoMore();
    }

    void foundSlower(CaseId id) {
        slower.add(id);
    }

    /** The part of the chance of a false alarm that any case has. */
    double alphaOfAny() {
        return falseAlarms / size;
    }

    /**
     * One case's chance of a false {@code slower}. One whose work has grown by more than the threshold is no unchanged code, and
     * has the whole chance. Each other case that has been found slower earns it
     * as much again, which costs a table of unchanged code nothing and saves a second a case where many are slower.
     */
    double alphaOfSlower(CaseId id, double threshold) {
        WorkChange change = work.get(id);
        if (change != null && change.isMore() && change.ratio() > 1 + threshold) {
            return falseAlarms;
        }

        return Math.min(falseAlarms, alphaOfAny() * (1 + slower.size() - (slower.contains(id) ? 1 : 0)));
    }

    /** The fewest pairs with which any case can show a change. */
    public int leastPairsForChange(Launches launches) {
        return launches.leastPairsForChange(alphaOfAny());
    }
}
