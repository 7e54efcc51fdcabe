package dev.mark9.internal.fork.clock;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the place of reflection in the test frameworks, so that their calls of a test can be seen, and made again without them. */
public final class Reflected {
    private static volatile @Nullable Consumer<Call> observer;

    /** Whether a call is under way. A framework may hand a test to another thread, so all share this. */
    private static volatile boolean calling;

    /**
     * A method that was called, an instance that was made, or a field that was set to the one argument.
     *
     * @param made the instance, if it is a constructor
     */
    public record Call(
            Member member,
            @Nullable Object receiver,
            @Nullable Object[] arguments,
            @Nullable Object made,
            @Nullable Throwable thrown) {
        /** Whether it is for a whole class, if no test is running. */
        public boolean isStatic() {
            return Modifier.isStatic(member.getModifiers());
        }
    }

    private Reflected() {}

    /** Has each outermost call of the tests' code reported when it has ended. Null ends that. */
    public static void observe(@Nullable Consumer<Call> calls) {
        observer = calls;
        calling = false;
    }

    public static @Nullable Object invoke(
            Method method, @Nullable Object receiver, @Nullable Object @Nullable [] arguments)
            throws ReflectiveOperationException {
        return observed(method, receiver, arguments == null ? new Object[0] : arguments);
    }

    public static @Nullable Object newInstance(Constructor<?> constructor, @Nullable Object @Nullable [] arguments)
            throws ReflectiveOperationException {
        return observed(constructor, null, arguments == null ? new Object[0] : arguments);
    }

    public static void set(Field field, @Nullable Object receiver, @Nullable Object value)
            throws ReflectiveOperationException {
        observed(field, receiver, new @Nullable Object[] {value});
    }

    private static @Nullable Object observed(Member member, @Nullable Object receiver, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        // The framework may have had access that this class lacks.
        ((AccessibleObject) member).trySetAccessible();
        Consumer<Call> calls = observer;
        if (calls == null
                || calling
                || !ClockAgent.isTest(receiver == null ? member.getDeclaringClass() : receiver.getClass())) {
            return perform(member, receiver, arguments);
        }
        calling = true;
        Object result = null;
        Throwable thrown = null;
        try {
            result = perform(member, receiver, arguments);
            return result;
        } catch (InvocationTargetException e) {
            thrown = e.getCause();
            throw e;
        } finally {
            calling = false;
            calls.accept(new Call(member, receiver, arguments, member instanceof Constructor ? result : null, thrown));
        }
    }

    public static @Nullable Object perform(Member member, @Nullable Object receiver, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        if (member instanceof Field field) {
            field.set(receiver, arguments[0]);
            return null;
        }
        return member instanceof Method method
                ? method.invoke(receiver, arguments)
                : ((Constructor<?>) member).newInstance(arguments);
    }
}
