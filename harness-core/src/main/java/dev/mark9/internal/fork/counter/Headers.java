package dev.mark9.internal.fork.counter;

/** Stands for {@code jdk.internal.misc.Unsafe}, which takes its place once {@link Hashes} is part of {@code java.lang}. */
public final class Headers {
    private Headers() {}

    static native Headers getUnsafe();

    native long getLong(Object object, long offset);

    native boolean compareAndSetLong(Object object, long offset, long expected, long value);
}
