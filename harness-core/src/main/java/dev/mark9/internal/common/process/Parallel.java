package dev.mark9.internal.common.process;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Waits for several forks at once. */
public final class Parallel {
    private Parallel() {}

    /** Applies a function to each item, on so many threads, and returns the results in order. The first exception ends the rest. */
    public static <T, R> List<R> map(List<T> items, int threads, Function<T, R> function) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<R> results = new ArrayList<>();
            for (Future<R> result : items.stream()
                    .map(item -> pool.submit(() -> function.apply(item)))
                    .toList()) {
                results.add(result.get());
            }
            return results;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The thread that was waiting for forks was interrupted");
        } finally {
            pool.shutdownNow();
        }
    }
}
