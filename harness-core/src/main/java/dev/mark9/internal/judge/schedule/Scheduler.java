package dev.mark9.internal.judge.schedule;

import java.util.Comparator;
import java.util.List;

/** Chooses which of the unfinished groups gets the next pass, and foresees how long they will take. */
final class Scheduler {
    /** A possible regression matters more than another {@code same}, so it goes first unless it needs this many times as long. */
    private static final int SUSPECT_WEIGHT = 4;

    /** Until two passes have shown otherwise, a gate's case is expected to need this share of its budget. */
    private static final double UNKNOWN_NEED = 0.8;

    private Scheduler() {}

    /**
     * All groups get their least forks first. A run gives them in rounds, so that drift hits all alike, and a gate to the case
     * that has had the least time, so that a slow one cannot use up a time limit. Then a gate serves likely regressions, next
     * the case that is nearest to a verdict, and last what can only turn out faster. A run shares its time out by
     * the widths of the intervals.
     */
    static Comparator<GroupResults> order() {
        return Comparator.comparing(Scheduler::need).thenComparingDouble(Scheduler::turn);
    }

    /** The most urgent first. */
    private enum Need {
        LEAST_FORKS,
        LIKELY_REGRESSION,
        ANSWER,
        SPEED_UP
    }

    private static Need need(GroupResults group) {
        if (group.gate && group.isCompared() && group.passes() > 0 && group.fixedForks() == 0 && !group.mayFail()) {
            return Need.SPEED_UP;
        }
        return group.passes() < group.leastForks()
                ? Need.LEAST_FORKS
                : group.isLikelyRegression() ? Need.LIKELY_REGRESSION : Need.ANSWER;
    }

    private static double turn(GroupResults group) {
        if (group.passes() < group.leastForks()) {
            return group.gate ? group.time.seconds() : group.passes();
        }
        return group.gate
                ? group.secondsToDecide().orElse(group.time.seconds()) / (group.suspectsSlowdown() ? SUSPECT_WEIGHT : 1)
                : group.time.seconds() / group.time.budgetSeconds / group.roughness();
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
            double wish = !group.gate ? limit : BudgetRule.secondsWanted(group).orElse(group.time.leftOf(UNKNOWN_NEED));
            certain += owed;
            charged += Math.min(limit, owed);
            wished += Math.max(0, Math.min(limit, wish) - owed);
        }
        return certain + Math.max(0, Math.min(wished, budget.secondsLeft() - charged));
    }
}
