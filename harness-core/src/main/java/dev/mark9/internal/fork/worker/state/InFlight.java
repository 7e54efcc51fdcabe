package dev.mark9.internal.fork.worker.state;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The futures of calls that were started on a schedule, and that nobody waits for. Each gives its latency when it completes. */
public final class InFlight {
    private static final ThreadLocal<@Nullable InFlight> COLLECTING = new ThreadLocal<>();

    /** A latency in nanoseconds, or what a future failed with. */
    private final Queue<Object> ended = new ConcurrentLinkedQueue<>();

    private long dueAt;
    private boolean used;

    /** Collects the futures that this thread's calls return, until {@link #close}. Their latencies count from the given time. */
    public void open(long due) {
        dueAt = due;
        used = false;
        COLLECTING.set(this);
    }

    /** Says whether a call returned a future. */
    public boolean close() {
        COLLECTING.set(null);
        return used;
    }

    /** Takes a future over, if this thread collects them. */
    static boolean take(@Nullable Object returned) {
        InFlight flights = COLLECTING.get();
        if (flights == null || !(returned instanceof CompletionStage<?> || returned instanceof Future<?>)) {
            return false;
        }
        flights.add(returned);
        return true;
    }

    private void add(Object future) {
        long due = dueAt;
        used = true;
        if (future instanceof CompletionStage<?> stage) {
            stage.handle((value, thrown) -> ended.add(thrown == null ? (Object) (System.nanoTime() - due) : thrown));
        } else {
            Waiters.POOL.execute(() -> {
                try {
                    ((Future<?>) future).get();
                    ended.add(System.nanoTime() - due);
                } catch (ExecutionException | InterruptedException | RuntimeException e) {
                    ended.add(e);
                }
            });
        }
    }

    /** A plain future tells nobody that it has completed, so a thread waits for each. */
    private static final class Waiters {
        static final ExecutorService POOL = Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(task, "mark9-waiter");
            thread.setDaemon(true);
            return thread;
        });
    }

    /** The latency of the next call that has ended; negative if none has. It throws what that call's future failed with. */
    public long next() throws Throwable {
        Object outcome = ended.poll();
        if (outcome instanceof Throwable thrown) {
            boolean wrapped = thrown instanceof ExecutionException || thrown instanceof CompletionException;
            throw wrapped ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
        }
        return outcome == null ? -1 : (Long) outcome;
    }
}
