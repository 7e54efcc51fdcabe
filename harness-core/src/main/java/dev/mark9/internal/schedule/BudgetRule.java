package dev.mark9.internal.schedule;

import java.util.Optional;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.verdict.Ratios;
import dev.mark9.internal.data.StopReason;
final class BudgetRule implements ForkRule {
    @Override
    public Optional<Decision> check(GroupResults group) {
        if (group.seconds() + group.lastSeconds() / 2 < group.budgetSeconds()) {
            return Optional.empty();
        }
        int quiet = group.quietPasses().size();
        boolean awaits = group.lacksQuietForks() && (group.seconds() + group.lastSeconds() < (quiet < 2 ? 4 : 3) * group.budgetSeconds() || (quiet > 0 && group.passes() < 5));
        boolean second = !(group.settings.has(Options.MAX_TIME) || group.settings.isInProcess() || group.seconds() + group.lastSeconds() / 2 >= 2 * group.budgetSeconds())
            && (group.figures().values().iterator().next().usedForks().size() < 4 || (group.gate && group.passes() < 12 && group.comparisons(group.figures()).stream().anyMatch(Ratios::isSuspect)));
        return awaits || second ? Decision.GO_ON : Decision.stop(StopReason.BUDGET);
    }
}
