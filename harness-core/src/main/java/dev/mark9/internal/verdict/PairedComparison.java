package dev.mark9.internal.verdict;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.CaseId;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Confirmation;
import dev.mark9.internal.data.ForkChoice;
import dev.mark9.internal.data.Interval;
import dev.mark9.internal.data.Units;
import dev.mark9.internal.noise.QuietForks;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.stats.Stats;
import dev.mark9.internal.stats.Variance;
import dev.mark9.result.Verdict;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Judges cases whose forks took turns, at one look.
 *
 * <p>Each end of the interval is a one-sided bound for its own case, so {@code same} is an equivalence test and needs no
 * correction for the table. {@code slower} and {@code faster} do. A case that seems to have changed becomes a suspect, and
 * only the pairs that it gets from then on can confirm that, at a chance of error that is divided among the suspects.
 *
 * @param passSeconds what another pair would take
 */
public record PairedComparison(Settings settings, ComparisonTable table, Look look, double passSeconds) {
    /** With fewer pairs, too little is known of how launches differ. */
    public static final int MIN_PAIRS = 4;

    /** What a user who fixes the number of forks may go down to. */
    private static final int MIN_FIXED_PAIRS = 3;

    private static final int MIN_FRESH_PAIRS = 2;

    /** A case becomes a suspect when its estimate is past the threshold, and this many standard errors from no change. */
    private static final double SUSPICIOUS = 2;

    /** An estimate that is this many standard errors from the threshold will most likely get its verdict. */
    private static final double DECISIVE = 2.5;

    /** Judges a rival in a {@code run}. */
    public ComparisonData compare(CaseData baseline, CaseData rival) {
        return whole(baseline, rival, new Pairs(baseline.forkFigures(), rival.forkFigures()));
    }

    /**
     * Judges the new side of a case against the old, and each member too if it is a group.
     *
     * @param passes those that count, whether or not they met a quiet core
     */
    public List<ComparisonData> compareSides(CaseData older, CaseData newer, List<Integer> passes) {
        Pairs pairs = new Pairs(beside(older, newer, passes), beside(newer, older, passes));
        return SecondaryComparisons.with(
                whole(older, newer, pairs), older, newer, settings, new SecondaryComparisons.Method() {
                    @Override
                    public ForkChoice choice(CaseData result) {
                        return new ForkChoice(false, passes);
                    }

                    @Override
                    public Interval counter(double[] before, double[] after) {
                        Pairs counts = new Pairs(before, after);
                        return interval(counts, counts.variance());
                    }

                    @Override
                    public Judgement member(CaseId id, double[] before, double[] after, int members) {
                        return judge(id, new Pairs(before, after), members);
                    }
                });
    }

    private static double[] beside(CaseData side, CaseData other, List<Integer> passes) {
        return Stats.of(
                passes,
                pass -> QuietForks.beside(side.forks().get(pass), other.forks().get(pass)));
    }

    private ComparisonData whole(CaseData baseline, CaseData rival, Pairs pairs) {
        double level = look.level(table.alphaOfAny(), leastPairs(), pairs.size());
        return judge(rival.id(), pairs, 1)
                .of(baseline, rival)
                .withAllocation(Allocations.compare(
                        baseline, rival, settings, objection(pairs).isEmpty(), 2 * level));
    }

    /** Whether a change is tested on all pairs and against the whole table, since fresh JVMs cannot be had for it. */
    private boolean isUnscreened() {
        return look == Look.ONLY || settings.isInProcess();
    }

    private int leastPairs() {
        return isUnscreened() ? MIN_FIXED_PAIRS : MIN_PAIRS;
    }

    private String objection(Pairs pairs) {
        return settings.isSmoke()
                ? Judgement.SMOKE
                : pairs.size() < leastPairs()
                        ? "only " + Units.count(pairs.size(), "pair") + " of forks; a verdict needs " + leastPairs()
                        : "";
    }

    private Interval interval(Pairs pairs, Variance variance) {
        return Interval.around(
                pairs.ratio(), variance.bound(pairs.size(), look.level(settings.alpha(), leastPairs(), pairs.size())));
    }

    private Judgement judge(CaseId id, Pairs pairs, int parts) {
        double threshold = Ratios.threshold(settings, id, settings.isInProcess());
        Variance variance = table.share(id, pairs.variance());
        Interval ratio = interval(pairs, variance);
        Confirmation confirmation = confirm(id, pairs, variance, threshold, parts);
        Verdict shown = Ratios.verdict(ratio, threshold);
        String objection = objection(pairs);
        if (objection.isEmpty() && shown != Verdict.SAME && shown != Verdict.INCONCLUSIVE) {
            objection = confirmation != null && confirmation.confirmed() ? "" : Confirmation.LACKING;
        }
        Judgement judgement = new Judgement(ratio, threshold, pairs.size(), objection, confirmation, null);
        boolean open = judgement.verdict() == Verdict.INCONCLUSIVE && variance.degrees() > 0 && !settings.isSmoke();
        return open ? judgement.needing(passSeconds * morePairs(pairs, variance, threshold)) : judgement;
    }

    private @Nullable Confirmation confirm(CaseId id, Pairs pairs, Variance variance, double threshold, int parts) {
        double change = Math.log(pairs.ratio());
        boolean suspicious = pairs.size() >= MIN_FIXED_PAIRS
                && Math.abs(change) > Math.log1p(threshold)
                && Math.abs(change) > SUSPICIOUS * Math.sqrt(variance.value() / pairs.size());
        if (isUnscreened()) {
            double level = look.level(table.alphaOfAny() / parts, MIN_FIXED_PAIRS, pairs.size());
            return Math.abs(change) > Math.log1p(threshold)
                    ? new Confirmation(pairs.size(), Math.abs(change) > variance.bound(pairs.size(), level))
                    : null;
        }
        OptionalInt screened = table.screen(id, change > 0, pairs.size(), suspicious);
        if (screened.isEmpty()) {
            return null;
        }
        Pairs fresh = pairs.skip(screened.getAsInt());
        return new Confirmation(
                fresh.size(),
                fresh.size() >= MIN_FRESH_PAIRS
                        && pairs.size() >= table.leastPairsForChange()
                        && Math.signum(change) * Math.log(fresh.ratio())
                                > variance.bound(
                                        fresh.size(),
                                        look.level(table.alphaOfSuspect(), MIN_FRESH_PAIRS, fresh.size())));
    }

    /** An estimate near the threshold is most likely there by chance, and the more so the rougher it is. */
    private static double morePairs(Pairs pairs, Variance variance, double threshold) {
        double limit = Math.max(Math.log1p(threshold), 2e-4);
        double byChance = Math.max(limit / 2, Math.min(limit, Math.sqrt(variance.value() / pairs.size())));
        double margin = Math.max(Math.abs(Math.abs(Math.log(pairs.ratio())) - limit), byChance);
        return Math.max(1, Math.ceil(variance.value() * Math.pow(DECISIVE / margin, 2)) - pairs.size());
    }
}
