package dev.mark9.internal.worker;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a case's objects and loops from the user's classes. */
final class Stage {
    private final ClassLoader loader;
    private final List<Object> given;

    Stage(ClassLoader loader, List<Object> given) {
        this.loader = loader;
        this.given = given;
    }

    ClassLoader loader() {
        return loader;
    }

    @Nullable
    Object make(Job.Slot slot) throws ReflectiveOperationException, IOException {
        return switch (slot.kind()) {
            case STATE -> construct(Class.forName(slot.type(), true, loader));
            case GIVEN -> given.get(Integer.parseInt(slot.type()));
            case SERIALIZED -> {
                // The parent wrote this file into a folder that only its user can open.
                try (ObjectInputStream in = new ObjectInputStream(new FileInputStream(slot.type()))) {
                    yield in.readObject();
                }
            }
            case STATIC, BLACKHOLE -> null;
        };
    }

    /** Defines the loop beside its host, which gives it access to package-private classes and methods. */
    Loop loop(Job.Role role) throws ReflectiveOperationException {
        if (role.host().equals(Loop.class.getName())) {
            // A hidden class can be unloaded, so a process may measure any number of lambdas.
            return (Loop) construct(
                    MethodHandles.lookup().defineHiddenClass(role.loop(), true).lookupClass());
        }
        Class<?> host = Class.forName(role.host(), true, loader);
        return (Loop) construct(
                MethodHandles.privateLookupIn(host, MethodHandles.lookup()).defineClass(role.loop()));
    }

    private static Object construct(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
