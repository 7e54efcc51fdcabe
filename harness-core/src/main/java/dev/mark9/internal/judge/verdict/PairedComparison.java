package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Confirmation;
import dev.mark9.internal.common.data.ForkChoice;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.common.stats.Variance;
import dev.mark9.internal.judge.noise.QuietForks;
import dev.mark9.result.Verdict;
import java.util.List;
import java.util.OptionalInt;

/**
 * Judges cases whose forks took turns, at one look.
 *
 * <p>Each end of the interval is a one-sided bound for its own case, so a pass needs no correction for the table.
 * {@code slower} and {@code faster} do: all the pairs must also differ from no change at the table's far smaller chance of error.
 *
 * @param passSeconds what another pair would take
 */
public record PairedComparison(
        Settings settings, ComparisonTable table, Launches launches, Look look, double passSeconds) {
    /** What a user who fixes the number of forks may go down to. */
    private static final int MIN_FIXED_PAIRS = 3;
    /** A wild pair is left out only when at least this many others outvote it. */
    private static final int MIN_OUTVOTING = 6;
    /** A fork whose mean is this far above its median has met a rare cost. */
    private static final double RARE_COST = 1.25;
    /** An estimate that is this many standard errors from the threshold will most likely get its verdict. */
    private static final double DECISIVE = 2.5;

    /** The share of the chance of a wrong pass that the look at two pairs may spend. On resampled pairs that look saves 0.9 s a harmless case. */
    private static final double EARLY_PASS = 0.15;

    /** Judges a rival in a {@code run}. */
    public ComparisonData compare(CaseData baseline, CaseData rival) {
        return whole(baseline, rival, new Pairs(asMeasured(baseline), asMeasured(rival)), rival.used());
    }

    /** Forks that take turns share their clock. */
    private static double[] asMeasured(CaseData result) {
        return Stats.of(result.used(), result.choice().at(null)::withGc);
    }

    /**
     * Judges the new side of a case against the old, and each member too if it is a group.
     *
     * @param all the passes that count, whether or not they met a quiet core. One whose forks met unlike noise is left out.
     */
    public List<ComparisonData> compareSides(CaseData older, CaseData newer, List<Integer> all) {
        List<Integer> alike = all.stream()
                .filter(pass -> !QuietForks.areUnlike(
                        older.forks().get(pass), newer.forks().get(pass)))
                .toList();
        // One pair gives a figure, and no verdict.
        List<Integer> passes = alike.isEmpty() ? all.subList(0, 1) : alike;
        Pairs pairs = new Pairs(beside(older, newer, passes), beside(newer, older, passes));
        List<ForkData> forks = passes.stream().map(newer.forks()::get).toList();
        return SecondaryComparisons.with(
                whole(older, newer, pairs, forks), older, newer, settings, new SecondaryComparisons.Method() {
                    @Override
                    public ForkChoice choice(CaseData result) {
                        return new ForkChoice(false, passes);
                    }

                    @Override
                    public Interval counter(double[] before, double[] after) {
                        return new Pairs(before, after).ratioOfMeans(nominalAlpha(settings.alpha(), before.length));
                    }

                    @Override
                    public Judgement member(CaseId id, double[] before, double[] after, int members) {
                        return judge(id, new Pairs(before, after), members, forks);
                    }
                });
    }

    private static double[] beside(CaseData side, CaseData other, List<Integer> passes) {
        return Stats.of(
                passes,
                pass -> QuietForks.beside(side.forks().get(pass), other.forks().get(pass)));
    }

    private ComparisonData whole(CaseData baseline, CaseData rival, Pairs pairs, List<ForkData> forks) {
        AllocationChange allocation = Allocations.compare(
                baseline,
                rival,
                settings,
                objection(pairs).isEmpty(),
                2 * nominalAlpha(table.alphaOfAny(), pairs.size()),
                2 * nominalAlpha(settings.alpha(), pairs.size()));

        return judge(rival.id(), pairs, 1, forks).of(baseline, rival).withAllocation(allocation);
    }

    private int leastPairs() {
        return look == Look.ONLY ? MIN_FIXED_PAIRS : launches.leastPairs;
    }

    private double nominalAlpha(double alpha, int pairs) {
        return look.nominalAlpha(alpha, leastPairs(), pairs);
    }

    /** Two pairs say little of how launches differ. They may pass a case only where the counts say the same. */
    private boolean mayPassEarly(CaseId id, Pairs pairs) {
        return pairs.size() == 2 && launches == Launches.MATCHED && look != Look.ONLY && table.doesNoMore(id);
    }

    private String objection(Pairs pairs) {
        return settings.isSmoke()
                ? Judgement.SMOKE
                : pairs.size() < leastPairs()
                        ? "only " + Units.count(pairs.size(), "pair") + " of forks; a verdict needs " + leastPairs()
                        : "";
    }

    /** A pair that is slow by a rare cost of the new side is what that side does now and then, and stays in. */
    private OptionalInt wild(Pairs pairs, List<ForkData> forks) {
        if (pairs.size() <= Math.max(MIN_OUTVOTING, table.leastPairsForChange(launches) + 1)) {
            return OptionalInt.empty();
        }
        return pairs.wild(launches.prior()).stream()
                .filter(pair -> pairs.log(pair) < pairs.change() || !metRareCost(forks.get(pair)))
                .findFirst();
    }

    private static boolean metRareCost(ForkData fork) {
        return fork.times().anyCoreNs() + fork.times().gcNs()
                > RARE_COST * fork.distribution().summary().median();
    }

    private Judgement judge(CaseId id, Pairs all, int parts, List<ForkData> forks) {
        OptionalInt wild = wild(all, forks);
        Pairs pairs = wild.isPresent() ? all.without(wild.getAsInt()) : all;
        double threshold = launches.threshold(new Thresholds(settings).of(id));
        Variance variance = table.share(id, pairs.variance(), launches);
        boolean early = mayPassEarly(id, pairs);
        Interval ratio = Interval.around(
                Math.exp(pairs.change()),
                variance.bound(
                        pairs.size(),
                        early ? EARLY_PASS * settings.alpha() : nominalAlpha(settings.alpha(), pairs.size())));
        Confirmation confirmation =
                Math.abs(pairs.change()) > Math.log1p(threshold) ? confirm(id, pairs, variance, parts) : null;
        Verdict shown = Ratios.verdict(ratio, threshold);
        String objection = early && ratio.high() <= 1 + threshold ? "" : objection(pairs);
        if (objection.isEmpty() && shown != Verdict.SAME && shown != Verdict.INCONCLUSIVE) {
            objection = confirmation != null && confirmation.confirmed() ? "" : Confirmation.LACKING;
        }
        Judgement judgement = new Judgement(
                ratio,
                threshold,
                all.size(),
                objection,
                confirmation,
                null,
                wild.isPresent() ? Math.exp(all.log(wild.getAsInt())) : null);
        if (judgement.verdict() == Verdict.SLOWER) {
            table.foundSlower(id);
        }
        boolean open = judgement.verdict() == Verdict.INCONCLUSIVE && variance.degrees() > 0 && !settings.isSmoke();
        return open ? judgement.needing(passSeconds * morePairs(pairs, variance, judgement)) : judgement;
    }

    private Confirmation confirm(CaseId id, Pairs pairs, Variance variance, int parts) {
        double alpha =
                (pairs.change() > 0 ? table.alphaOfSlower(id, new Thresholds(settings).of(id)) : table.alphaOfAny())
                        / parts;
        int least = look == Look.ONLY ? MIN_FIXED_PAIRS : launches.leastPairsForChange(alpha);
        return new Confirmation(
                pairs.size(),
                pairs.size() >= least
                        && Math.abs(pairs.change())
                                > variance.bound(pairs.size(), look.nominalAlpha(alpha, least, pairs.size())));
    }

    /** A small gain, and an estimate near the threshold, are most likely there by chance, and the more so the rougher they are. */
    private static double morePairs(Pairs pairs, Variance variance, Judgement judgement) {
        double limit = Math.max(Math.log1p(judgement.threshold()), 2e-4);
        double error = Math.sqrt(variance.value() / pairs.size());
        double change =
                pairs.change() < 0 && !judgement.notSlower() ? Math.min(0, pairs.change() + error / 2) : pairs.change();
        double margin = Math.max(
                Math.abs(change - (judgement.notSlower() ? -limit : limit)),
                Math.max(limit / 2, Math.min(limit, error)));
        return Math.max(1, Math.ceil(variance.value() * Math.pow(DECISIVE / margin, 2)) - pairs.size());
    }
}
