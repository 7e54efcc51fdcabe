package dev.mark9.internal.worker;

import dev.mark9.Level;
import java.io.Closeable;

/** Runs a case's calls and answers orders. All methods are called from one thread. */
interface Measurer extends Closeable {
    void beginRound(boolean warmup) throws Throwable;

    /** Runs the teardown of the round or of the fork. */
    void end(Level level) throws Throwable;

    /** Takes the samples of one turn, a row of {@link Signal#COLUMNS} each, and adds to the extras. */
    long[] sample(Order order, Extras extras) throws Throwable;
}
