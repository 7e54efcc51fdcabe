package dev.mark9.internal.verdict;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Interval;
import dev.mark9.internal.data.Units;
import dev.mark9.internal.settings.Settings;
import java.util.List;

/**
 * Judges cases whose forks took turns.
 *
 * <p>The chance of error is divided among the table's comparisons (Bonferroni, which unlike Holm gives each an interval
 * that does not depend on the others), and again when the run looks at the data after every pair and stops on a verdict.
 *
 * @param tableSize the comparisons in the whole table
 */
public record PairedComparison(Settings settings, int tableSize) {
    /** With fewer pairs, forks that settle at one of two levels fake a difference too often. */
    public static final int MIN_PAIRS = 5;
    /** What a user who fixes the number of forks may go down to. */
    private static final int MIN_FIXED_PAIRS = 3;
    /** The price of looking after every pair; the simulation tests hold it to the stated error. */
    private static final int LOOKS = 3;

    /**
     * Judges a rival.
     *
     * @param fixed whether the number of forks was set beforehand
     */
    public ComparisonData compare(CaseData baseline, CaseData rival, boolean fixed) {

        int pairs = rival.usedForks().size();
        Interval ratio = Ratios.paired(baseline.forkFigures(), rival.forkFigures(), alpha(fixed));
        int needed = fixed || settings.isInProcess() ? MIN_FIXED_PAIRS : MIN_PAIRS;
        String reason = "";
        if (settings.isSmoke()) {
            reason = "a smoke run measures nothing";
        } else if (pairs < needed) {
            reason = "only " + Units.count(pairs, "pair") + " of forks; a verdict needs " + needed;
        }
        return Ratios.judge(baseline, rival, ratio, Ratios.threshold(settings, settings.isInProcess()), pairs, reason);
    }

    /** Judges the new side of a case against the old, and each member too if it is a group. */
    public List<ComparisonData> compareSides(CaseData older, CaseData newer, boolean fixed) {
        return SecondaryComparisons.with(
                compare(older, newer, fixed),
                older,
                newer,
                (before, after, parts) -> Ratios.paired(before, after, alpha(fixed) / parts));
    }

    private double alpha(boolean fixed) {
        return settings.alpha() / tableSize / (fixed ? 1 : LOOKS);
    }
}
