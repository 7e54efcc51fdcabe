package dev.mark9.internal.fork.counter;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An instance field.
 *
 * @param ofUser whether a class outside the JDK declares it
 */
record Member(Field field, long offset, boolean ofUser) {
    private static final Map<Class<?>, List<Member>> KNOWN = new HashMap<>();

    /** Those of a class and of its superclasses, by name. */
    static List<Member> of(Class<?> type) {
        List<Member> members = KNOWN.get(type);
        if (members == null) {
            members = new ArrayList<>(type.getSuperclass() == null ? List.of() : of(type.getSuperclass()));
            for (Field field : declared(type)) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    members.add(new Member(field, Peek.offset(field), isUsers(type)));
                }
            }
            KNOWN.put(type, members);
        }
        return members;
    }

    /** A class's own fields, by name. Reflection gives none at all if the type of one is missing. */
    static Collection<Field> declared(Class<?> type) {
        Map<String, Field> fields = new TreeMap<>();
        for (Field field : type.getDeclaredFields()) {
            fields.put(field.getName(), field);
        }
        return fields.values();
    }

    static boolean isUsers(Class<?> type) {
        return type.getClassLoader() != null && type.getClassLoader() != ClassLoader.getPlatformClassLoader();
    }

    /** A class's name that is the same in every JVM. The rest of a lambda's is a serial number and an address. */
    static String nameOf(Class<?> type) {
        String name = type.getTypeName();
        int lambda = name.indexOf("$$Lambda");
        return lambda < 0 ? name : name.substring(0, lambda + "$$Lambda".length());
    }

    static String nameOf(Field field) {
        return nameOf(field.getDeclaringClass()).concat(".").concat(field.getName());
    }

    @Nullable
    Object in(Object owner) {
        return Peek.read(owner, offset, field.getType());
    }
}
