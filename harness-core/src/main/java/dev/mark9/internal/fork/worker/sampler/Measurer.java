package dev.mark9.internal.fork.worker.sampler;

import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.SecondaryResults;
import dev.mark9.internal.fork.worker.protocol.Signal;
import dev.mark9.internal.fork.worker.state.Teardown;
import java.io.Closeable;

/** Runs a case's calls and answers requests. All methods are called from one thread. */
interface Measurer extends Closeable {
    void beginRound(boolean warmup) throws Throwable;

    /** Runs one step of the teardown, and adds any counters that are due to the secondary results. */
    void end(Teardown step, SecondaryResults secondaries) throws Throwable;

    /** Takes the samples of one turn, a row of {@link Signal#COLUMNS} each, and adds to the secondary results. */
    long[] sample(SampleRequest request, SecondaryResults secondaries) throws Throwable;
}
