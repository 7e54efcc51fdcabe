package dev.mark9.internal.judge.schedule;

import java.util.Comparator;
import java.util.List;

/** Chooses which of the unfinished groups gets the next pass, and foresees how long they will take. */
final class Scheduler {

    private Scheduler() {}

    static Comparator<GroupResults> order() {
        return Comparator.comparing(GroupResults::need).thenComparingDouble(GroupResults::turn);
    }

    /** The most urgent first. */
    enum Need {
        LEAST_FORKS,
        LIKELY_REGRESSION,
        ANSWER,
        SPEED_UP
    }

    /**
     * What the unfinished groups are likely to take: what they get whatever the budget, and as much of the rest of their
     * wishes as the table has left after that.
     *
     * @param usualPass the seconds of a pass of a group that has had none yet
     */
    static double secondsLeft(List<GroupResults> unfinished, TableBudget budget, double usualPass) {
        double certain = 0;
        double charged = 0;
        double wished = 0;
        for (GroupResults group : unfinished) {
            double pass = group.passes() == 0 ? usualPass : group.time.passSeconds();
            double least = Math.max(0, group.leastForks() - group.passes()) * pass;
            double limit = Math.max(0, group.time.leftOf(TableBudget.MAX_BUDGETS));
            double owed = Math.max(least, Math.min(BudgetRule.secondsAllowed(group), group.passesUntilQuiet() * pass));

            certain += owed;
            charged += Math.min(limit, owed);
            wished += Math.max(0, Math.min(limit, group.secondsWanted()) - owed);
        }
        return certain + Math.max(0, Math.min(wished, budget.secondsLeft() - charged));
    }
}
