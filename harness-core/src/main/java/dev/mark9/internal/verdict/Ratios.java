package dev.mark9.internal.verdict;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.ComparisonData;
import dev.mark9.internal.data.Interval;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.stats.Stats;
import dev.mark9.result.Verdict;
import java.util.List;
import java.util.stream.IntStream;

/** The ratio of two means, with an interval that is symmetric on a log scale. */
public final class Ratios {
    /** Code that shares one JVM shares its layout and profiles, which can be worth this much, unseen. */
    private static final double ONE_JVM_ALLOWANCE = 1.15;

    private Ratios() {}

    /** The least difference that counts, given whether the evidence is all from one JVM. */
    static double threshold(Settings settings, boolean oneJvm) {
        double asked = settings.get(Options.THRESHOLD);
        return oneJvm ? (1 + asked) * ONE_JVM_ALLOWANCE - 1 : asked;
    }

    /** From figures that were measured in pairs, so that what the two of a pair share cancels. */
    public static Interval paired(double[] before, double[] after, double alpha) {
        double meanBefore = Stats.mean(before);
        double meanAfter = Stats.mean(after);
        if (before.length < 2) {
            return Interval.around(meanAfter / meanBefore, 0);
        }
        double[] differences = IntStream.range(0, before.length)
                .mapToDouble(i -> after[i] / meanAfter - before[i] / meanBefore)
                .toArray();
        return Interval.around(meanAfter / meanBefore, Stats.halfWidth(differences, alpha));
    }

    /** From figures that were measured apart: Welch's interval. */
    public static Interval unpaired(double[] before, double[] after, double alpha) {
        double ratio = Stats.mean(after) / Stats.mean(before);
        if (before.length < 2 || after.length < 2) {
            return Interval.around(ratio, 0);
        }
        double vx = Math.pow(Stats.sd(before) / Stats.mean(before), 2) / before.length;
        double vy = Math.pow(Stats.sd(after) / Stats.mean(after), 2) / after.length;
        // Satterthwaite's degrees of freedom.
        double degrees = vx + vy == 0
                ? before.length + after.length - 2
                : Math.pow(vx + vy, 2) / (vx * vx / (before.length - 1) + vy * vy / (after.length - 1));
        return Interval.around(ratio, Stats.t(degrees, alpha) * Math.sqrt(vx + vy));
    }

    public static Verdict verdict(Interval ratio, double threshold) {
        double high = 1 + threshold;
        if (ratio.low() > high) {
            return Verdict.SLOWER;
        } else if (ratio.high() < 1 / high) {
            return Verdict.FASTER;
        }
        return ratio.low() >= 1 / high && ratio.high() <= high ? Verdict.SAME : Verdict.INCONCLUSIVE;
    }

    /** Whether a comparison is undecided although its best estimate is a difference that would count. */
    public static boolean isSuspect(ComparisonData comparison) {
        return comparison.verdict() == Verdict.INCONCLUSIVE
                && comparison.reason().isEmpty()
                && verdict(Interval.around(comparison.ratio().value(), 0), comparison.threshold()) != Verdict.SAME;
    }

    /**
     * Sets a case against its baseline.
     *
     * @param objection why no firm verdict is allowed, or empty
     */
    public static ComparisonData judge(
            CaseData baseline, CaseData rival, Interval ratio, double threshold, int pairs, String objection) {
        String reason = baseline.mode().kind().equals(rival.mode().kind())
                ? objection
                : "the two have different modes, threads or batches";
        return new ComparisonData(
                rival.benchmark(),
                rival.params(),
                rival.variant(),
                new ComparisonData.Side(
                        baseline.benchmark(),
                        baseline.params(),
                        baseline.variant(),
                        baseline.withGc(),
                        baseline.bytesPerOp()),
                ratio,
                reason.isEmpty() ? verdict(ratio, threshold) : Verdict.INCONCLUSIVE,
                threshold,
                pairs,
                reason,
                rival.withGc(),
                rival.bytesPerOp(),
                List.of(),
                "");
    }
}
