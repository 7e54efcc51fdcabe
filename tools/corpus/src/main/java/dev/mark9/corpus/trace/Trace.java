package dev.mark9.corpus.trace;

import dev.mark9.internal.fork.worker.protocol.Turn;
import java.util.List;

/**
 * All that one fork sent for one benchmark. The policy can be run on it again with no clock and no JVM.
 *
 * @param overheadNanos the time that its launch, set-up, teardown and exit took
 * @param wallNanos what each turn took as the parent saw it, with the messages
 */
public record Trace(String benchmark, long overheadNanos, List<Turn> turns, long[] wallNanos) {}
