package dev.mark9.internal.worker;

import java.io.Closeable;

/** Runs a case's calls and answers orders. All methods are called from one thread. */
interface Measurer extends Closeable {
    void beginRound() throws Throwable;

    void endRound() throws Throwable;

    /** Takes the samples of one turn, a row of {@link Signal#COLUMNS} each. */
    long[] sample(Order order) throws Throwable;

    /** What the last turn gathered beside its samples. */
    long[] extras();

    /** Runs the fork-level teardown. */
    void finish() throws Throwable;
}
