package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Confirmation;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.result.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the evidence says of one ratio.
 *
 * @param pairs 0 if the two were measured apart
 * @param objection why no firm verdict is allowed, or empty
 * @param wildRatio the ratio of a pair that was left out as an outlier
 */
record Judgement(
        Interval ratio,
        double threshold,
        int pairs,
        String objection,
        @Nullable Confirmation confirmation,
        @Nullable Double secondsToDecide,
        @Nullable Double wildRatio) {

    static final String SMOKE = "a smoke run measures nothing";

    Verdict verdict() {
        return objection.isEmpty() ? Ratios.verdict(ratio, threshold) : Verdict.INCONCLUSIVE;
    }

    /** An interval that awaits confirmation of a speed-up still rules a slowdown out. */
    boolean notSlower() {
        return (objection.isEmpty() || objection.equals(Confirmation.LACKING)) && ratio.high() <= 1 + threshold;
    }

    Judgement needing(double seconds) {
        return new Judgement(ratio, threshold, pairs, objection, confirmation, seconds, wildRatio);
    }

    Judgement objecting(String why) {
        return new Judgement(ratio, threshold, pairs, why, confirmation, null, wildRatio);
    }

    /** As that of a case against its baseline. */
    ComparisonData of(CaseData baseline, CaseData rival) {
        Judgement checked = baseline.mode().kind().equals(rival.mode().kind())
                ? this
                : objecting("the two have different modes, threads or batches");
        // A comparison may know the ratio better than either time, so it keeps their mean and sets them apart by the
        // ratio.
        double correction = Math.sqrt(ratio.value() * baseline.withGc() / rival.withGc());
        return checked.of(
                rival.id(),
                new ComparisonData.Side(
                        baseline.benchmark(),
                        baseline.params(),
                        baseline.variant(),
                        baseline.withGc() / correction,
                        baseline.bytesPerOp()),
                rival.bytesPerOp());
    }

    ComparisonData of(CaseId id, ComparisonData.Side baseline, @Nullable Double bytesPerOp) {
        return new ComparisonData(
                id.benchmark(),
                id.params(),
                id.variant(),
                baseline,
                ratio,
                verdict(),
                threshold,
                pairs,
                objection,
                baseline.withGcNs() * ratio.value(),
                bytesPerOp,
                new ComparisonData.Details(
                        List.of(),
                        "",
                        null,
                        confirmation,
                        secondsToDecide,
                        false,
                        false,
                        "",
                        null,
                        notSlower(),
                        wildRatio,
                        null,
                        null,
                        "",
                        Effects.NONE));
    }
}
