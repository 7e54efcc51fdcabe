package dev.mark9.internal.judge.schedule;

/** A group's part of the table's time, and what its passes have taken. */
final class GroupTime {
    final TableBudget table;
    final double budgetSeconds;
    private int passes;
    private double firstPassSeconds;
    private double seconds;

    GroupTime(TableBudget table, double budgetSeconds) {
        this.table = table;
        this.budgetSeconds = budgetSeconds;
    }

    void addPass(double taken) {
        table.charge(seconds, seconds + taken, budgetSeconds);
        seconds += taken;
        firstPassSeconds = ++passes == 1 ? taken : firstPassSeconds;
    }

    double seconds() {
        return seconds;
    }

    /** What is left of so many of its own budgets; negative if they are overdrawn. */
    double leftOf(double budgets) {
        return budgets * budgetSeconds - seconds;
    }

    /** What another pass is likely to take. The first is longer than the rest, and counts only while it is the only one. */
    double passSeconds() {
        return passes < 2 ? seconds : (seconds - firstPassSeconds) / (passes - 1);
    }
}
