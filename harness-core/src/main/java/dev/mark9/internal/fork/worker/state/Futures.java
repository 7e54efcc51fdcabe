package dev.mark9.internal.fork.worker.state;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Waits for the future that a benchmark returns. */
public final class Futures {
    private Futures() {}

    /** The value of a future once it has one, or any other object as it is. A future that is left {@link InFlight} is not waited for. */
    public static @Nullable Object value(@Nullable Object returned) throws Throwable {
        if (InFlight.take(returned)) {
            return returned;
        }
        try {
            if (returned instanceof CompletableFuture<?> future) {
                return future.toCompletableFuture().get(); // a minimal stage refuses get
            }
            return returned instanceof Future<?> future
                    ? future.get()
                    : returned instanceof CompletionStage<?> stage ? valueOf(stage) : returned;
        } catch (ExecutionException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    /** A stage need not support {@code toCompletableFuture}. */
    private static @Nullable Object valueOf(CompletionStage<?> stage) throws InterruptedException, ExecutionException {
        CompletableFuture<@Nullable Object> done = new CompletableFuture<>();
        stage.handle((value, thrown) -> thrown == null ? done.complete(value) : done.completeExceptionally(thrown));
        return done.get();
    }
}
