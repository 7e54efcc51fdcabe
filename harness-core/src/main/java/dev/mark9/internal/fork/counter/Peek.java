package dev.mark9.internal.fork.counter;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Reads any field, whatever its module, and initialises no class. In a fork it is part of {@code java.lang}. */
public final class Peek {
    private Peek() {}

    public static long offset(Field field) {
        return Headers.getUnsafe().objectFieldOffset(field);
    }

    /** A static field that holds a reference. */
    public static @Nullable Object ofClass(Field field) {
        Headers unsafe = Headers.getUnsafe();
        return unsafe.getReference(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field));
    }

    /** An object's field, boxed if it is a primitive. */
    public static @Nullable Object read(Object owner, long offset, Class<?> type) {
        Headers unsafe = Headers.getUnsafe();
        if (!type.isPrimitive()) {
            return unsafe.getReference(owner, offset);
        }
        return switch (type.getName()) {
            case "boolean" -> unsafe.getBoolean(owner, offset);
            case "byte" -> unsafe.getByte(owner, offset);
            case "short" -> unsafe.getShort(owner, offset);
            case "char" -> unsafe.getChar(owner, offset);
            case "int" -> unsafe.getInt(owner, offset);
            case "long" -> unsafe.getLong(owner, offset);
            case "float" -> unsafe.getFloat(owner, offset);
            default -> unsafe.getDouble(owner, offset);
        };
    }
}
