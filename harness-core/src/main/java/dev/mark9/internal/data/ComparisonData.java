package dev.mark9.internal.data;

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
 * @param oneAtATime why the forks ran one after another, and not side by side; empty if they did not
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
        List<CounterChange> counters,
        String oneAtATime) {
    public ComparisonData {
        counters = Objects.requireNonNullElse(counters, List.of());
        oneAtATime = Objects.requireNonNullElse(oneAtATime, "");
    }

    public ComparisonData with(List<CounterChange> changes, String whyOneAtATime) {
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
                changes,
                whyOneAtATime);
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
                counters,
                oneAtATime);
    }

    public CaseId id() {
        return new CaseId(benchmark, params, variant);
    }

    public String label() {
        return Labels.of(benchmark, params, "");
    }

    /** Whether allocation rose by more than a share, and by more than the byte that rare allocations can add. */
    public boolean allocatesMore(double share) {
        Double before = baseline.bytesPerOp();
        return before != null && bytesPerOp != null && bytesPerOp > before * (1 + share) && bytesPerOp - before >= 1;
    }
}
