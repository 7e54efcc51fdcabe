package dev.mark9.internal.commands.runner;

import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Calls the copy of JMH that a class loader has. */
record JmhClasses(ClassLoader loader) {
    /** The name is that within {@code org.openjdk.jmh}. */
    Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName("org.openjdk.jmh." + name, true, loader);
    }

    Object constant(String type, String name) throws ReflectiveOperationException {
        return type(type).getField(name).get(null);
    }

    /** Empty if this version has no public constructor for such arguments. */
    Optional<Object> tryToMake(String type, Object... arguments) throws ReflectiveOperationException {
        for (Constructor<?> constructor : type(type).getConstructors()) {
            if (accepts(constructor, arguments)) {
                return Optional.of(constructor.newInstance(arguments));
            }
        }
        return Optional.empty();
    }

    Object make(String type, Object... arguments) throws ReflectiveOperationException {
        return tryToMake(type, arguments).orElseThrow(() -> new NoSuchMethodException("the constructor of " + type));
    }

    static Object call(Object target, String name, Object... arguments) throws ReflectiveOperationException {
        for (Method method : target.getClass().getMethods()) {
            if (method.getName().equals(name) && accepts(method, arguments)) {
                method.setAccessible(true); // the class may be one that is not public
                return Objects.requireNonNullElse(method.invoke(target, arguments), "");
            }
        }
        throw new NoSuchMethodException(target.getClass().getName() + "." + name);
    }

    private static boolean accepts(java.lang.reflect.Executable member, Object[] arguments) {
        List<Class<?>> types = MethodType.methodType(void.class, member.getParameterTypes())
                .wrap()
                .parameterList();
        return types.size() == arguments.length
                && IntStream.range(0, types.size()).allMatch(i -> types.get(i).isInstance(arguments[i]));
    }
}
