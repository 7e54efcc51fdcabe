package dev.mark9.internal;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Copies records with some components replaced, which are named as in a result file. */
public final class Copies {
    private static final Map<Class<?>, RecordComponent[]> COMPONENTS = new ConcurrentHashMap<>();

    private Copies() {}

    @SuppressWarnings("unchecked")
    public static <T extends Record> T with(T original, Map<String, ?> changes) {
        RecordComponent[] components = COMPONENTS.computeIfAbsent(original.getClass(), Class::getRecordComponents);
        try {
            Object[] values = new Object[components.length];
            for (int i = 0; i < values.length; i++) {
                String name = components[i].getName();
                Object old = components[i].getAccessor().invoke(original);
                boolean unwrapped = components[i].getAccessor().isAnnotationPresent(JsonUnwrapped.class);
                values[i] =
                        changes.containsKey(name) ? changes.get(name) : unwrapped ? with((Record) old, changes) : old;
            }
            return (T) original.getClass()
                    .getConstructor(Arrays.stream(components)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot copy " + original.getClass(), e);
        }
    }
}
