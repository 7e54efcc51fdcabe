package dev.mark9.internal.data;

/**
 * A group member's operations, or a user's counter.
 *
 * @param kind {@code role}, {@code operations} or {@code events}
 * @param threads those that added to it
 * @param total over the measured samples
 * @param perOp for each operation of the whole case
 */
public record Metric(String name, String kind, int threads, double total, double perOp) {
    /** The time in which one of its threads adds one to it, if an operation of the whole case takes this long. */
    public double nanos(double caseNanos, ModeData mode) {
        return caseNanos / mode.threads() * threads / perOp;
    }
}
