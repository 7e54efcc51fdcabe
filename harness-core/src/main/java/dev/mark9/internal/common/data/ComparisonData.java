package dev.mark9.internal.common.data;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.mark9.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A case set against its baseline.
 *
 * @param ratio its {@code withGc} over the baseline's, with the interval that the verdict used
 * @param pairs the pairs of forks that took turns; 0 if the two were measured apart
 * @param reason why no firm verdict was allowed, whatever the interval; empty if one was
 */
public record ComparisonData(
        String benchmark,
        Map<String, String> params,
        String variant,
        Side baseline,
        Interval ratio,
        Verdict verdict,
        double threshold,
        int pairs,
        String reason,
        double withGcNs,
        @Nullable Double bytesPerOp,
        @JsonUnwrapped Details details) {
    /** Stands for the ratio of a side that timed out. */
    public static final Interval TIMED_OUT = new Interval(1e4, 1e4, 1e4);

    /** An interval that allows this ratio clears nothing. */
    public static final double NO_BOUND = 2;

    /**
     * What stands beside the verdict.
     *
     * @param oneAtATime why the forks ran one after another, and not side by side; empty if they did not
     * @param confirmation null unless the estimate is past the threshold
     * @param secondsToDecide roughly how much more measuring an inconclusive live comparison needs
     * @param inCycles whether two stored runs were compared in processor cycles, and their times brought to one clock speed
     * @param unchanged whether it was not measured, because it runs no changed code
     * @param measuredBecause the change that it may run, as a clause; empty if that was not looked for
     * @param explanation what profiles say of a slower case; null if there are none
     * @param notSlower whether the upper bound is under the threshold, which passes a gate whatever the verdict
     * @param wildRatio the ratio of a pair that lay far from all the others, and was left out; null if none was
     * @param jit null unless it is a live comparison of two sides
     * @param work null unless both sides were counted
     * @param notCounted why counting was tried in vain, as a clause; otherwise empty
     */
    public record Details(
            List<CounterChange> counters,
            String oneAtATime,
            @Nullable AllocationChange allocation,
            @Nullable Confirmation confirmation,
            @Nullable Double secondsToDecide,
            boolean inCycles,
            boolean unchanged,
            String measuredBecause,
            @Nullable Explanation explanation,
            boolean notSlower,
            @Nullable Double wildRatio,
            @Nullable JitUsed jit,
            @Nullable WorkChange work,
            String notCounted,
            @JsonUnwrapped Effects effects) {
        public Details {
            effects = Objects.requireNonNullElse(effects, Effects.NONE);
            notCounted = Objects.requireNonNullElse(notCounted, "");
            counters = Objects.requireNonNullElse(counters, List.of());
            oneAtATime = Objects.requireNonNullElse(oneAtATime, "");
            measuredBecause = Objects.requireNonNullElse(measuredBecause, "");
        }
    }

    /** The comparison of a case that was not measured, because it runs no changed code. Its times are 0. */
    public static ComparisonData ofUnchanged(CaseId id, double threshold) {
        return withoutTimes(id, threshold, true);
    }

    /** The comparison of a case whose new side alone timed out. Only {@code bisect} uses it, so no result file has one. */
    public static ComparisonData ofTimedOut(CaseId id, double threshold) {
        ComparisonData blank = withoutTimes(id, threshold, false);
        return new ComparisonData(
                id.benchmark(),
                id.params(),
                "new",
                blank.baseline,
                TIMED_OUT,
                Verdict.SLOWER,
                threshold,
                0,
                "",
                0,
                null,
                blank.details);
    }

    /** The comparison of a case that was only counted. Its times are 0, and it has no verdict on them. */
    public static ComparisonData ofUntimed(CaseId id, WorkChange work) {
        return withoutTimes(id, 0, false).counted(work, "");
    }

    private static ComparisonData withoutTimes(CaseId id, double threshold, boolean unchanged) {
        return new ComparisonData(
                id.benchmark(),
                id.params(),
                "new",
                new Side(id.benchmark(), id.params(), "old", 0, null),
                new Interval(1, 1, 1),
                unchanged ? Verdict.SAME : Verdict.INCONCLUSIVE,
                threshold,
                0,
                unchanged ? "" : "it was counted, and not timed",
                0,
                null,
                new Details(
                        List.of(),
                        "",
                        null,
                        null,
                        null,
                        false,
                        unchanged,
                        "",
                        null,
                        unchanged,
                        null,
                        null,
                        null,
                        "",
                        Effects.NONE));
    }

    /** The change in work of a case that was only counted; empty if it was timed, or is unchanged. */
    public Optional<WorkChange> untimedWork() {
        return Optional.ofNullable(details.work).filter(work -> withGcNs == 0 && !details.unchanged);
    }

    /** A copy with its change in work, or with why it has none. */
    public ComparisonData counted(@Nullable WorkChange work, String whyNot) {
        return counted(work, whyNot, effects());
    }

    public ComparisonData withEffects(Effects effects) {
        return counted(details.work, details.notCounted, effects);
    }

    private ComparisonData counted(@Nullable WorkChange work, String whyNot, Effects effects) {
        return with(new Details(
                counters(),
                oneAtATime(),
                details.allocation,
                details.confirmation,
                details.secondsToDecide,
                details.inCycles,
                details.unchanged,
                details.measuredBecause,
                details.explanation,
                details.notSlower,
                details.wildRatio,
                details.jit,
                work,
                whyNot,
                effects));
    }

    public Effects effects() {
        return details.effects;
    }

    public List<CounterChange> counters() {
        return details.counters;
    }

    public String oneAtATime() {
        return details.oneAtATime;
    }

    public boolean isUnchanged() {
        return details.unchanged;
    }

    public ComparisonData withCounters(List<CounterChange> changes) {
        return with(changes, oneAtATime(), details.jit, details.allocation, details.inCycles);
    }

    /** A copy with how its forks ran. */
    public ComparisonData ran(String whyOneAtATime, @Nullable JitUsed jit) {
        return with(counters(), whyOneAtATime, jit, details.allocation, details.inCycles);
    }

    public ComparisonData withAllocation(@Nullable AllocationChange change) {
        return with(counters(), oneAtATime(), details.jit, change, details.inCycles);
    }

    public ComparisonData inCycles(boolean cycles) {
        return with(counters(), oneAtATime(), details.jit, details.allocation, cycles);
    }

    private ComparisonData with(
            List<CounterChange> changes,
            String whyOneAtATime,
            @Nullable JitUsed jit,
            @Nullable AllocationChange allocation,
            boolean cycles) {
        return with(new Details(
                changes,
                whyOneAtATime,
                allocation,
                details.confirmation,
                details.secondsToDecide,
                cycles,
                details.unchanged,
                details.measuredBecause,
                details.explanation,
                details.notSlower,
                details.wildRatio,
                jit,
                details.work,
                details.notCounted,
                details.effects));
    }

    /** A copy with why it was measured, and why it is slower. */
    public ComparisonData explained(String measuredBecause, @Nullable Explanation explanation) {
        return with(new Details(
                counters(),
                oneAtATime(),
                details.allocation,
                details.confirmation,
                details.secondsToDecide,
                details.inCycles,
                details.unchanged,
                measuredBecause,
                explanation,
                details.notSlower,
                details.wildRatio,
                details.jit,
                details.work,
                details.notCounted,
                details.effects));
    }

    private ComparisonData with(Details other) {
        return new ComparisonData(
                benchmark,
                params,
                variant,
                baseline,
                ratio,
                verdict,
                threshold,
                pairs,
                reason,
                withGcNs,
                bytesPerOp,
                other);
    }

    /** The baseline and its figures. */
    public record Side(
            String benchmark,
            Map<String, String> params,
            String variant,
            double withGcNs,
            @Nullable Double bytesPerOp) {}

    public ComparisonData renamed(UnaryOperator<String> variants) {
        Side renamed = new Side(
                baseline.benchmark,
                baseline.params,
                variants.apply(baseline.variant),
                baseline.withGcNs,
                baseline.bytesPerOp);
        return new ComparisonData(
                benchmark,
                params,
                variants.apply(variant),
                renamed,
                ratio,
                verdict,
                threshold,
                pairs,
                reason,
                withGcNs,
                bytesPerOp,
                details);
    }

    public CaseId id() {
        return new CaseId(benchmark, params, variant);
    }

    public String label() {
        return Labels.of(benchmark, params, "");
    }

    /** Whether the interval can be taken at its word. One that awaits confirmation can, for what it rules out. */
    public boolean isBounded() {
        return reason.isEmpty() || reason.equals(Confirmation.LACKING);
    }

    /** Whether it has a verdict, or an interval that rules a large slowdown out. */
    public boolean hasBound() {
        return !mayBeSlower() || (isBounded() && ratio.high() < NO_BOUND);
    }

    public boolean isChange() {
        return verdict == Verdict.SLOWER || verdict == Verdict.FASTER;
    }

    /** Whether it has passed with no firmer verdict than that. */
    public boolean isOnlyNotSlower() {
        return verdict == Verdict.INCONCLUSIVE && details.notSlower;
    }

    /** The verdict among whose cases it belongs. One that is not slower has passed, and one that was only counted goes by its work. */
    public Verdict standing() {
        return untimedWork()
                .map(work -> switch (work.verdict()) {
                    case MORE -> Verdict.SLOWER;
                    case LESS -> Verdict.FASTER;
                    case SAME -> Verdict.SAME;
                    case INCONCLUSIVE -> Verdict.INCONCLUSIVE;
                })
                .orElse(isOnlyNotSlower() ? Verdict.SAME : verdict);
    }

    /** Whether it has neither passed nor been found slower. */
    public boolean mayBeSlower() {
        return verdict == Verdict.INCONCLUSIVE && !details.notSlower;
    }

    /** Whether it has passed, and its estimate is a gain that would count. */
    public boolean mayBeFaster() {
        return isOnlyNotSlower() && ratio.value() < 1 / (1 + threshold);
    }

    /** What can be said of its allocation against a share of the baseline's. A file without an interval has only the figures. */
    public AllocationChange.Verdict allocationAgainst(double share) {
        Double before = baseline.bytesPerOp();
        if (before == null || bytesPerOp == null) {
            return AllocationChange.Verdict.SAME;
        }
        double plain = bytesPerOp - before;
        Interval change =
                details.allocation == null ? new Interval(plain, plain, plain) : details.allocation.changeBytes();
        return change == null
                ? AllocationChange.Verdict.INCONCLUSIVE
                : AllocationChange.of(change, before, share).verdict();
    }
}
