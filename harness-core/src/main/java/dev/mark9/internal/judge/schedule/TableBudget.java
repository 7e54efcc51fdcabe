package dev.mark9.internal.judge.schedule;

/** The time of a whole run. Every group brings its {@code --max-time}, and what one does not need is there for the others. */
final class TableBudget {
    /** No group takes more than this many of its own budgets from the table. */
    static final int MAX_BUDGETS = 4;

    private double total;
    private double spent;
    private boolean closed;

    void add(double budgetSeconds) {
        total += budgetSeconds;
    }

    /** Notes that a group's time has grown. What its least forks take beyond the limit is not held against the others. */
    void charge(double secondsBefore, double secondsNow, double budgetSeconds) {
        double limit = MAX_BUDGETS * budgetSeconds;
        spent += Math.min(secondsNow, limit) - Math.min(secondsBefore, limit);
    }

    double secondsLeft() {
        return total - spent;
    }

    /** Ends all measuring. */
    void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }
}
