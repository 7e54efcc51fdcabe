package dev.mark9.internal.fork.worker.state;

import dev.mark9.Blackhole;
import org.jspecify.annotations.Nullable;

/**
 * The base of the class that is generated for each case. The generated loop compares its counter with the volatile
 * {@link #limit} after every call. That one read ends the batch, stops the JIT from hoisting the benchmark's loads out
 * of the loop, and keeps the loop from being unrolled.
 */
public abstract class Loop {
    public volatile int limit;

    /**
     * Calls the benchmark {@link #limit} times, and at least once.
     *
     * @param arguments the objects of the role's loop slots
     * @param firstIndex the index of the first call
     * @return the calls that it made, which are fewer if the limit was lowered meanwhile
     */
    public abstract int run(@Nullable Object[] arguments, Blackhole sink, int firstIndex) throws Throwable;
}
