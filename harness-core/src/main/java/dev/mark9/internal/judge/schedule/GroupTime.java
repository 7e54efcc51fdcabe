package dev.mark9.internal.judge.schedule;

import java.util.ArrayList;
import java.util.List;

/** A group's part of the table's time, and what its passes and its parked forks have taken. */
final class GroupTime {
    final TableBudget table;
    final double budgetSeconds;

    private final List<Double> passSeconds = new ArrayList<>();
    private double endedSeconds;
    private int parked;
    private double parkedSeconds;

    GroupTime(TableBudget table, double budgetSeconds) {
        this.table = table;
        this.budgetSeconds = budgetSeconds;
    }

    void addPass(double taken) {
        charge(taken);
        endedSeconds += taken;
        passSeconds.add(taken);
    }

    /** Adds to its parked forks and to what they have taken, or takes away from them. */
    void park(int count, double taken) {
        charge(taken);
        parked += count;
        parkedSeconds = parked == 0 ? 0 : parkedSeconds + taken;
    }

    private void charge(double taken) {
        table.charge(seconds(), seconds() + taken, budgetSeconds);
    }

    int parked() {
        return parked;
    }

    double seconds() {
        return endedSeconds + parkedSeconds;
    }

    /** The same without its parked forks. */
    double endedSeconds() {
        return endedSeconds;
    }

    /** What is left of so many of its own budgets; negative if they are overdrawn. */
    double leftOf(double budgets) {
        return budgets * budgetSeconds - seconds();
    }

    /** What another pass is likely to take. The first is longer than the rest, and counts only while it is the only one. */
    double passSeconds() {
        int count = passSeconds.size();
        return count < 2 ? seconds() / Math.max(1, count + parked) : (endedSeconds - passSeconds.get(0)) / (count - 1);
    }
}
