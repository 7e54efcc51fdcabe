package dev.mark9.internal.measure.launch;

import dev.mark9.internal.fork.worker.monitor.EnvironmentReader;
import dev.mark9.internal.fork.worker.protocol.Job;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import dev.mark9.internal.fork.worker.protocol.Turn;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A worker. Every method but {@link #close} throws {@link ForkFailed} if user code or the JVM breaks down. */
public interface Fork extends AutoCloseable {

    /** Sets a case up. Another may follow once it is finished. */
    void start(Job job);

    Turn take(SampleRequest request);

    /** Begins {@link #start}, so that other forks can do the same meanwhile. What it returns waits for the end. */
    default Runnable starting(Job job) {
        return () -> start(job);
    }

    /** Likewise begins {@link #take}. */
    default Supplier<Turn> taking(SampleRequest request) {
        return () -> take(request);
    }

    /** Likewise begins {@link #close}. */
    default Runnable closing() {
        return this::close;
    }

    /** Tears the case down, and returns the counters of its last round. */
    Turn finish();

    /** What it has done that another live fork could collide with, such as writing a file, in words that follow "a fork". */
    default Optional<String> sharedResource() {
        return Optional.empty();
    }

    /** The worker's {@link EnvironmentReader}. */
    List<String> describe();

    /** Starts a flight recording, dropping any earlier one. Only a fresh JVM can. */
    default void record() {
        throw new UnsupportedOperationException();
    }

    /** Sends one of the {@link ProfilerCommands}, and returns its answer. Only a fresh JVM takes them. */
    default List<String> command(String... words) {
        throw new UnsupportedOperationException();
    }

    /** The id of its process. */
    default long pid() {
        throw new UnsupportedOperationException();
    }

    default void saveRecording(Path file) {
        throw new UnsupportedOperationException();
    }

    /** Ends the worker, whatever state it is in. */
    @Override
    void close();
}
