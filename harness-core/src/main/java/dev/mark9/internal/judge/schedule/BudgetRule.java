package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.StopReason;
import java.util.Optional;

/**
 * A group stops when the table's time is spent, or four of its own budgets are. It may use those four whatever the table has
 * left while it is a likely regression, or has too few quiet forks for a figure. For one more quiet fork it may use two.
 */
final class BudgetRule implements CaseRule {

    private static final int BUDGETS_FOR_LAST_QUIET_FORK = 2;

    @Override
    public Optional<Decision> check(GroupResults group) {
        if (secondsAllowed(group) <= group.time.passSeconds() / 2) {
            return Decision.stop(group.lacksQuietForks() ? StopReason.OVERTIME : StopReason.BUDGET);
        }
        return group.isOutOfReach(secondsAllowed(group)) ? Decision.stop(StopReason.OUT_OF_REACH) : Decision.GO_ON;
    }

    /** How much more time the group may have. */
    static double secondsAllowed(GroupResults group) {
        boolean needsQuiet = group.lacksQuietForks();
        double own = group.time.leftOf(TableBudget.MAX_BUDGETS);
        if (group.isLikelyRegression() || (needsQuiet && group.quietPasses() < GroupResults.MIN_QUIET_FORKS)) {
            return own;
        }
        double shared = Math.min(own, group.time.table.secondsLeft());
        return needsQuiet ? Math.max(shared, group.time.leftOf(BUDGETS_FOR_LAST_QUIET_FORK)) : shared;
    }
}
