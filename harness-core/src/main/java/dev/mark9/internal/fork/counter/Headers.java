package dev.mark9.internal.fork.counter;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Stands for {@code jdk.internal.misc.Unsafe}, which takes its place once {@link Hashes} and {@link Peek} are part of {@code java.lang}. */
public final class Headers {
    private Headers() {}

    static native Headers getUnsafe();

    native long getLong(Object object, long offset);

    native boolean compareAndSetLong(Object object, long offset, long expected, long value);

    native @Nullable Object getReference(Object object, long offset);

    native boolean getBoolean(Object object, long offset);

    native byte getByte(Object object, long offset);

    native short getShort(Object object, long offset);

    native char getChar(Object object, long offset);

    native int getInt(Object object, long offset);

    native float getFloat(Object object, long offset);

    native double getDouble(Object object, long offset);

    native long objectFieldOffset(Field field);

    native long staticFieldOffset(Field field);

    native Object staticFieldBase(Field field);
}
