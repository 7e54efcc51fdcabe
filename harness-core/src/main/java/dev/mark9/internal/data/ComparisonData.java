package dev.mark9.internal.data;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.mark9.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /**
     * What stands beside the verdict.
     *
     * @param oneAtATime why the forks ran one after another, and not side by side; empty if they did not
     * @param confirmation null unless the case was suspected of a change
     * @param secondsToDecide roughly how much more measuring an inconclusive live comparison needs
     * @param inCycles whether two stored runs were compared in processor cycles, and their times brought to one clock speed
     * @param unchanged whether it was not measured, because it runs no changed code
     * @param measuredBecause the change that it may run, as a clause; empty if that was not looked for
     * @param explanation what profiles say of a slower case; null if there are none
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
            @Nullable Explanation explanation) {
        public Details {
            counters = Objects.requireNonNullElse(counters, List.of());
            oneAtATime = Objects.requireNonNullElse(oneAtATime, "");
            measuredBecause = Objects.requireNonNullElse(measuredBecause, "");
        }
    }

    /** That of a case which was not measured, because it runs no changed code. Its times are 0. */
    public static ComparisonData ofUnchanged(CaseId id, double threshold) {
        return new ComparisonData(
                id.benchmark(),
                id.params(),
                "new",
                new Side(id.benchmark(), id.params(), "old", 0, null),
                new Interval(1, 1, 1),
                Verdict.SAME,
                threshold,
                0,
                "",
                0,
                null,
                new Details(List.of(), "", null, null, null, false, true, "", null));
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

    public ComparisonData with(List<CounterChange> changes, String whyOneAtATime) {
        return with(changes, whyOneAtATime, details.allocation, details.inCycles);
    }

    public ComparisonData withAllocation(@Nullable AllocationChange change) {
        return with(counters(), oneAtATime(), change, details.inCycles);
    }

    public ComparisonData inCycles(boolean cycles) {
        return with(counters(), oneAtATime(), details.allocation, cycles);
    }

    private ComparisonData with(
            List<CounterChange> changes, String whyOneAtATime, @Nullable AllocationChange allocation, boolean cycles) {
        return with(new Details(
                changes,
                whyOneAtATime,
                allocation,
                details.confirmation,
                details.secondsToDecide,
                cycles,
                details.unchanged,
                details.measuredBecause,
                details.explanation));
    }

    /** The same with why it was measured, and why it is slower. */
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
                explanation));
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

    public boolean isChange() {
        return verdict == Verdict.SLOWER || verdict == Verdict.FASTER;
    }

    /** Whether it is undecided, and suspected of a change that its estimate still shows. */
    public boolean isSuspect() {
        return verdict == Verdict.INCONCLUSIVE
                && details.confirmation != null
                && Math.abs(Math.log(ratio.value())) > Math.log1p(threshold);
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
