package dev.mark9.internal.worker;

import java.io.Closeable;

/** Runs a case's calls and answers orders. All methods are called from one thread. */
interface Measurer extends Closeable {
    void beginRound(boolean warmup) throws Throwable;

    /** Runs one step of the teardown, and adds any counters that are due to the extras. */
    void end(Teardown step, Extras extras) throws Throwable;

    /** Takes the samples of one turn, a row of {@link Signal#COLUMNS} each, and adds to the extras. */
    long[] sample(Order order, Extras extras) throws Throwable;
}
