package dev.mark9.internal.schedule;

import dev.mark9.internal.data.StopReason;
import java.util.Optional;

/**
 * A group stops when {@code --max-time} is spent. If its answer is then in doubt it gets overtime: up to four budgets in all
 * while too few forks have met a quiet core, and two while a gate's best estimate is a change that it cannot yet confirm.
 */
final class BudgetRule implements CaseRule {
    /** Every further look at a change that lies on the threshold is another chance of a false alarm. */
    private static final int MAX_OVERTIME_PAIRS = 12;

    @Override
    public Optional<Decision> check(GroupResults group) {
        double spent = group.budgetsSpent();
        if (spent < 1) {
            return Decision.GO_ON;
        }
        int allowed =
                group.lacksQuietForks() ? 4 : group.passes() < MAX_OVERTIME_PAIRS && group.suspectsChange() ? 2 : 1;
        return spent < allowed ? Decision.GO_ON : Decision.stop(allowed > 1 ? StopReason.OVERTIME : StopReason.BUDGET);
    }
}
