package dev.mark9.internal.verdict;

import dev.mark9.internal.data.CaseId;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.stats.SharedVariance;
import dev.mark9.internal.stats.Variance;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/** What the live comparisons of a run share: what is known of their variance, and one chance of a false alarm. */
public final class ComparisonTable {
    /**
     * The tests allow a false {@code slower} or {@code faster} in a whole table this much less often than a miss of one
     * interval. Real launches have heavier tails than the tests assume, which about doubles that chance.
     */
    private static final int RARER = 12;

    /** No larger share of unchanged cases is expected to become suspects. */
    private static final double SUSPECTED_BY_CHANCE = 0.25;

    private final int size;
    private final int shards;
    private final double falseAlarms;
    private final SharedVariance<CaseId> variances = new SharedVariance<>();
    private final Map<Suspect, Integer> screenedAt = new HashMap<>();

    private record Suspect(CaseId id, boolean slower) {}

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

    /** The nominal chance that a table of unchanged code has any {@code slower} or {@code faster}. */
    public static double falseAlarms(Settings settings) {
        return settings.alpha() / RARER;
    }

    /** Takes in a comparison's variance, and gives what the whole table says of it. */
    Variance share(CaseId id, Variance own) {
        return variances.moderate(id, own);
    }

    /** How many pairs a comparison had when it was first suspected of a change in this direction; empty if it never was. */
    OptionalInt screen(CaseId id, boolean slower, int pairs, boolean suspicious) {
        Suspect suspect = new Suspect(id, slower);
        if (suspicious) {
            screenedAt.putIfAbsent(suspect, pairs);
        }
        Integer at = screenedAt.get(suspect);
        return at == null ? OptionalInt.empty() : OptionalInt.of(Math.min(at, pairs));
    }

    public int suspects() {
        return screenedAt.size();
    }

    /** A suspect's part of the chance of a false alarm. Real changes make more suspects than chance could, and those add no false ones. */
    double alphaOfSuspect() {
        return falseAlarms / shards / Math.max(1, Math.min(suspects(), SUSPECTED_BY_CHANCE * size / shards));
    }

    /** The part for one direction of one comparison, where nothing has been screened out. */
    double alphaOfAny() {
        return falseAlarms / size / 2;
    }

    /**
     * The fewest pairs that can show a change. If launches settle at one of two levels, up to a quarter of the pairs have the
     * slow one on the new side alone, and a run of such pairs looks certain to any test of means.
     */
    public int leastPairsForChange() {
        return (int) Math.ceil(Math.log(alphaOfAny()) / Math.log(0.25));
    }
}
