package dev.mark9.internal.schedule;

import dev.mark9.internal.data.StopReason;
import java.util.Optional;

/**
 * A group stops when the table's time is spent, or four of its own budgets are. It may use those four whatever the table has
 * left while too few forks have met a quiet core, and a gate's only case may use two while it is suspected of a change.
 */
final class BudgetRule implements CaseRule {
    /** Fewer pairs say too little of how many more are needed. */
    private static final int MIN_PAIRS_TO_GIVE_UP = 8;

    private static final double OUT_OF_REACH = 1.5;

    @Override
    public Optional<Decision> check(GroupResults group) {
        double left = secondsAllowed(group) - group.passSeconds() / 2;
        if (left <= 0) {
            return Decision.stop(group.lacksQuietForks() ? StopReason.OVERTIME : StopReason.BUDGET);
        }
        boolean hopeless = group.gate
                && group.passes() >= MIN_PAIRS_TO_GIVE_UP
                && !group.suspectsChange()
                && group.secondsToDecide().orElse(0) > OUT_OF_REACH * left;
        return hopeless ? Decision.stop(StopReason.OUT_OF_REACH) : Decision.GO_ON;
    }

    /** How much more time the group may have. */
    static double secondsAllowed(GroupResults group) {
        double own = TableBudget.MAX_BUDGETS * group.budgetSeconds - group.seconds();
        double table = group.budget.secondsLeft();
        double forSuspect = group.suspectsChange() && group.isAlone() ? table + group.budgetSeconds : table;
        return group.lacksQuietForks() ? own : Math.min(own, forSuspect);
    }
}
