package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Confirmation;
import dev.mark9.internal.common.data.Units;
import dev.mark9.result.Verdict;
import java.util.Optional;

/** A case fails if it is slower. */
record TimeCriterion() implements Criterion {
    @Override
    public boolean seesMore(ComparisonData comparison) {
        return false;
    }

    @Override
    public boolean awaitsPairs(ComparisonData comparison) {
        Confirmation confirmation = comparison.details().confirmation();
        Verdict shown = Ratios.verdict(comparison.ratio(), comparison.threshold());
        return confirmation != null
                && !confirmation.confirmed()
                && (shown == Verdict.SLOWER || shown == Verdict.FASTER);
    }

    @Override
    public boolean needsMore(ComparisonData comparison) {
        return comparison.mayBeSlower();
    }

    @Override
    public Optional<String> regression(ComparisonData comparison) {
        return comparison.verdict() == Verdict.SLOWER
                ? Optional.of("is slower: " + Units.change(comparison.ratio().value()))
                : Optional.empty();
    }

    @Override
    public Optional<String> doubt(ComparisonData comparison) {
        return comparison.mayBeSlower() && comparison.untimedWork().isEmpty()
                ? Optional.of("is inconclusive")
                : Optional.empty();
    }
}
