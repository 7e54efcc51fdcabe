package dev.mark9;

import dev.mark9.internal.commands.api.Lambda;
import java.io.Serializable;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;

/**
 * A named piece of code for {@link Mark9} to measure. What it returns is consumed, and a primitive is never boxed.
 *
 * <p>A lambda written in the call to {@code of} gets one of the serializable types nested here, so it can also be sent
 * to fresh JVMs, and may throw checked exceptions. The JDK's own interfaces are accepted too, and run in-process.
 */
// Each Throwing type extends the older one for its result, so that the compiler prefers it for a lambda and no call is
// ambiguous.
@SuppressWarnings({"overloads", "FunctionalInterfaceClash", "FunctionalInterfaceMethodChanged"})
public final class Task {
    final Lambda lambda;

    private Task(Lambda lambda) {
        this.lambda = lambda;
    }

    private static Task make(String name, Class<?> type, Object function) {
        return new Task(new Lambda(name, type, function, null));
    }

    /** Code that returns an object. */
    @FunctionalInterface
    public interface OfObject extends Callable<Object>, Serializable {}

    /** Code that returns nothing. */
    @FunctionalInterface
    public interface OfVoid extends Runnable, Serializable {}

    /** Code that returns an {@code int}. */
    @FunctionalInterface
    public interface OfInt extends IntSupplier, Serializable {}

    /** Code that returns a {@code long}. */
    @FunctionalInterface
    public interface OfLong extends LongSupplier, Serializable {}

    /** Code that returns a {@code double}. */
    @FunctionalInterface
    public interface OfDouble extends DoubleSupplier, Serializable {}

    /** Code that returns a {@code boolean}. */
    @FunctionalInterface
    public interface OfBoolean extends BooleanSupplier, Serializable {}

    /** Code that returns nothing, and may throw a checked exception. */
    @FunctionalInterface
    public interface ThrowingVoid extends OfVoid {
        /**
         * Runs the code.
         *
         * @throws Exception whatever the code throws
         */
        void call() throws Exception;

        @Override
        default void run() {
            try {
                call();
            } catch (Exception e) {
                throw unchecked(e);
            }
        }
    }

    /** Code that returns an {@code int}, and may throw a checked exception. */
    @FunctionalInterface
    public interface ThrowingInt extends OfInt {
        /**
         * Runs the code.
         *
         * @return its result
         * @throws Exception whatever the code throws
         */
        int call() throws Exception;

        @Override
        default int getAsInt() {
            try {
                return call();
            } catch (Exception e) {
                throw unchecked(e);
            }
        }
    }

    /** Code that returns a {@code long}, and may throw a checked exception. */
    @FunctionalInterface
    public interface ThrowingLong extends OfLong {
        /**
         * Runs the code.
         *
         * @return its result
         * @throws Exception whatever the code throws
         */
        long call() throws Exception;

        @Override
        default long getAsLong() {
            try {
                return call();
            } catch (Exception e) {
                throw unchecked(e);
            }
        }
    }

    /** Code that returns a {@code double}, and may throw a checked exception. */
    @FunctionalInterface
    public interface ThrowingDouble extends OfDouble {
        /**
         * Runs the code.
         *
         * @return its result
         * @throws Exception whatever the code throws
         */
        double call() throws Exception;

        @Override
        default double getAsDouble() {
            try {
                return call();
            } catch (Exception e) {
                throw unchecked(e);
            }
        }
    }

    /** Code that returns a {@code boolean}, and may throw a checked exception. */
    @FunctionalInterface
    public interface ThrowingBoolean extends OfBoolean {
        /**
         * Runs the code.
         *
         * @return its result
         * @throws Exception whatever the code throws
         */
        boolean call() throws Exception;

        @Override
        default boolean getAsBoolean() {
            try {
                return call();
            } catch (Exception e) {
                throw unchecked(e);
            }
        }
    }

    private static RuntimeException unchecked(Exception thrown) {
        return thrown instanceof RuntimeException plain ? plain : new IllegalStateException(thrown);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns an object
     * @return the task
     */
    public static Task of(String name, OfObject code) {
        return make(name, Callable.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns an object
     * @return the task
     */
    public static Task of(String name, Callable<?> code) {
        return make(name, Callable.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns nothing
     * @return the task
     */
    public static Task of(String name, OfVoid code) {
        return make(name, Runnable.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns nothing
     * @return the task
     */
    public static Task of(String name, Runnable code) {
        return make(name, Runnable.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns an {@code int}
     * @return the task
     */
    public static Task of(String name, OfInt code) {
        return make(name, IntSupplier.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns an {@code int}
     * @return the task
     */
    public static Task of(String name, IntSupplier code) {
        return make(name, IntSupplier.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns a {@code long}
     * @return the task
     */
    public static Task of(String name, OfLong code) {
        return make(name, LongSupplier.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns a {@code long}
     * @return the task
     */
    public static Task of(String name, LongSupplier code) {
        return make(name, LongSupplier.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns a {@code double}
     * @return the task
     */
    public static Task of(String name, OfDouble code) {
        return make(name, DoubleSupplier.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns a {@code double}
     * @return the task
     */
    public static Task of(String name, DoubleSupplier code) {
        return make(name, DoubleSupplier.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns a {@code boolean}
     * @return the task
     */
    public static Task of(String name, OfBoolean code) {
        return make(name, BooleanSupplier.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns a {@code boolean}
     * @return the task
     */
    public static Task of(String name, BooleanSupplier code) {
        return make(name, BooleanSupplier.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns nothing, and may throw
     * @return the task
     */
    public static Task of(String name, ThrowingVoid code) {
        return make(name, ThrowingVoid.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns an {@code int}, and may throw
     * @return the task
     */
    public static Task of(String name, ThrowingInt code) {
        return make(name, ThrowingInt.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns a {@code long}, and may throw
     * @return the task
     */
    public static Task of(String name, ThrowingLong code) {
        return make(name, ThrowingLong.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns a {@code double}, and may throw
     * @return the task
     */
    public static Task of(String name, ThrowingDouble code) {
        return make(name, ThrowingDouble.class, code);
    }

    /**
     * Makes a task.
     *
     * @param name what results call it
     * @param code returns a {@code boolean}, and may throw
     * @return the task
     */
    public static Task of(String name, ThrowingBoolean code) {
        return make(name, ThrowingBoolean.class, code);
    }

    /**
     * Adds untimed preparation that may throw.
     *
     * @param setup runs before every call
     * @return a new task
     */
    public Task beforeEachCall(ThrowingVoid setup) {
        return beforeEachCall((OfVoid) setup);
    }

    /**
     * Adds untimed preparation. Each call is then timed alone, which is sound from about a microsecond up.
     *
     * @param setup runs before every call
     * @return a new task
     */
    public Task beforeEachCall(OfVoid setup) {
        return new Task(new Lambda(lambda.name(), lambda.type(), lambda.function(), Objects.requireNonNull(setup)));
    }

    @Override
    public String toString() {
        return lambda.name();
    }
}
