package dev.mark9;

import dev.mark9.internal.api.Lambda;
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
 * to fresh JVMs. The JDK's own interfaces are accepted too, and run in-process.
 */
@SuppressWarnings({"overloads", "FunctionalInterfaceClash"})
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
