package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.StopReason;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A group stops when the table's time is spent, or four of its own budgets are. It may use those four whatever the table has
 * left while it is a likely regression, or has too few quiet forks for a figure. For one more quiet fork it may use two.
 */
final class BudgetRule implements CaseRule {
    /** Fewer pairs say too little of how many more are needed. */
    private static final int MIN_PAIRS_TO_GIVE_UP = 8;

    /** The estimate of the time that is needed is rough, and a last look decides with about half of it. */
    private static final double OUT_OF_REACH = 3;

    private static final int BUDGETS_FOR_LAST_QUIET_FORK = 2;

    @Override
    public Optional<Decision> check(GroupResults group) {
        if (secondsAllowed(group) <= group.time.passSeconds() / 2) {
            return Decision.stop(group.lacksQuietForks() ? StopReason.OVERTIME : StopReason.BUDGET);
        }
        return group.passes() >= MIN_PAIRS_TO_GIVE_UP && isOutOfReach(group)
                ? Decision.stop(StopReason.OUT_OF_REACH)
                : Decision.GO_ON;
    }

    private static boolean isOutOfReach(GroupResults group) {
        return group.gate
                && !group.suspectsSlowdown()
                && group.secondsToDecide().orElse(0) > OUT_OF_REACH * secondsAllowed(group);
    }

    /** How long a gate's group will go on if the table has the time; empty if that cannot be told yet. */
    static OptionalDouble secondsWanted(GroupResults group) {
        return isOutOfReach(group)
                ? OptionalDouble.of(Math.max(0, MIN_PAIRS_TO_GIVE_UP - group.passes()) * group.time.passSeconds())
                : group.secondsToDecide();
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
