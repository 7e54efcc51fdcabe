package dev.mark9.internal.fork.worker;

import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The main class of a JVM that calls a parameter's method. Its arguments are the method's full name and a file for the values, which each end with a NUL. */
public final class ParameterValues {
    private static final int MAX_VALUES = 100_000;

    private ParameterValues() {}

    public static void main(String[] args) {
        try {
            int dot = args[0].lastIndexOf('.');
            Method method = Class.forName(args[0].substring(0, dot)).getDeclaredMethod(args[0].substring(dot + 1));
            method.setAccessible(true);
            StringBuilder text = new StringBuilder();
            Iterator<?> values = iterator(method.invoke(null));
            for (int count = 0; values.hasNext(); count++) {
                if (count == MAX_VALUES) {
                    throw new IllegalArgumentException("it gives more than " + MAX_VALUES + " values");
                }
                Object value = Objects.requireNonNull(values.next(), "one of its values is null");
                text.append(value instanceof Enum<?> constant ? constant.name() : value)
                        .append('\0');
            }
            Files.writeString(Path.of(args[1]), text);
            System.exit(0); // the user's code may have started threads
        } catch (Throwable thrown) {
            System.err.println(thrown.getCause() == null ? thrown : thrown.getCause());
            System.exit(1);
        }
    }

    private static Iterator<?> iterator(@Nullable Object values) {
        if (values instanceof Iterable<?> iterable) {
            return iterable.iterator();
        } else if (values instanceof BaseStream<?, ?> stream) {
            return stream.iterator();
        } else if (values == null || !values.getClass().isArray()) {
            throw new IllegalArgumentException("it must return an array, an Iterable or a stream");
        }
        return IntStream.range(0, java.lang.reflect.Array.getLength(values))
                .mapToObj(i -> java.lang.reflect.Array.get(values, i))
                .iterator();
    }
}
