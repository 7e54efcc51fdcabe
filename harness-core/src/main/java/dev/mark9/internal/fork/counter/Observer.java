package dev.mark9.internal.fork.counter;

import org.jspecify.annotations.Nullable;

/** Is shown what a benchmark's calls make and give. In a fork it is part of {@code java.lang}, beside the {@link Tally}. */
public interface Observer {
    /** A measuring loop is about to begin, on these objects. */
    void entering(@Nullable Object[] states);

    /** An object has been made, at or for a line of the user's. The thread is muted. */
    void made(Object object, Site site);

    /** A value has been returned or consumed. The thread is muted. */
    void consumed(@Nullable Object value);

    /** Whether it wants values that would have to be boxed first. */
    boolean wantsPrimitives();
}
