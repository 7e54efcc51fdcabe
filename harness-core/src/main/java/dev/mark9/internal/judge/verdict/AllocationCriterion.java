package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import java.util.Optional;

/** A case that allocates more fails by that only under {@code --alloc-threshold}. */
record AllocationCriterion(Settings settings) implements Criterion {
    private AllocationChange.Verdict gated(ComparisonData comparison) {
        return settings.find(Options.ALLOC_THRESHOLD)
                .map(comparison::allocationAgainst)
                .orElse(AllocationChange.Verdict.SAME);
    }

    @Override
    public boolean seesMore(ComparisonData comparison) {
        AllocationChange change = comparison.details().allocation();
        return change != null && change.verdict() == AllocationChange.Verdict.MORE;
    }

    @Override
    public boolean awaitsPairs(ComparisonData comparison) {
        return gated(comparison) == AllocationChange.Verdict.MORE;
    }

    @Override
    public boolean needsMore(ComparisonData comparison) {
        return gated(comparison) == AllocationChange.Verdict.INCONCLUSIVE;
    }

    @Override
    public Optional<String> regression(ComparisonData comparison) {
        return awaitsPairs(comparison) ? Optional.of("allocates more than --alloc-threshold allows") : Optional.empty();
    }

    @Override
    public Optional<String> doubt(ComparisonData comparison) {
        return needsMore(comparison) ? Optional.of("is inconclusive on allocation") : Optional.empty();
    }
}
