package dev.mark9.internal.fork.counter;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes the fingerprints of what a benchmark returns and consumes. They go by value: collections by their elements, the JDK's other classes by
 * their text, and the user's by their fields. It is written as whether all could be read, whether it left values out, a hash of the layouts of the
 * user's classes, and the {@link Print} of the sequence of values.
 */
final class Fingerprints {
    /** No further value is begun after so many parts. Only so many, with so many characters, are kept to show where two answers differ. */
    private static final int PARTS = 3000;

    private static final int CHARACTERS = 200_000;

    /** A value with more parts, or nested more deeply, has no fingerprint. */
    private static final int MOST_PARTS = 1_000_000;

    private static final int MOST_DEPTH = 1000;

    /** So many elements of a primitive array take as long as one other part. */
    private static final int PRIMITIVES_IN_PART = 64;

    private final Print values = new Print(Print.SEQUENCE, "", 0);
    private final IdentityHashMap<Object, Print> seen = new IdentityHashMap<>();
    private final Map<Class<?>, String> layouts = new HashMap<>();
    private final Map<Class<?>, Boolean> hiding = new HashMap<>();
    private long parts;
    private long characters;
    private boolean failed;

    boolean wantsMore() {
        return !failed && parts < PARTS;
    }

    void add(@Nullable Object value) {
        try {
            Print print = of(value, 0);
            failed = print.kind == Print.OPAQUE;
            values.add(print.hash);
            values.keep("", print);
        } catch (RuntimeException | StackOverflowError | LinkageError | OutOfMemoryError e) {
            failed = true;
        } finally {
            seen.clear();
        }
    }

    void writeTo(Encoder out) {
        long layout = 0;
        for (String each : layouts.values()) {
            layout += hashOf(each);
        }
        values.writeTo(out.number(failed ? 0 : 1).number(wantsMore() ? 0 : 1).number(layout));
    }

    private Print of(@Nullable Object value, int depth) {
        if (++parts > MOST_PARTS || depth > MOST_DEPTH) {
            throw new IllegalStateException();
        }
        Print plain = plain(value);
        if (plain != null) {
            return plain;
        }
        Object object = Objects.requireNonNull(value);
        // One that is inside itself counts there as a constant, and one that is met again is not written again.
        Print earlier = seen.putIfAbsent(object, new Print(Print.OPAQUE, "", 0));
        if (earlier != null) {
            return new Print(Print.OPAQUE, "", earlier.hash);
        }
        Print print = composite(object, depth + 1);
        seen.put(object, print);
        return print;
    }

    private @Nullable Print plain(@Nullable Object value) {
        if (value == null) {
            return text(Print.NULL);
        } else if (value instanceof CharSequence || value instanceof Character) {
            return text("\"".concat(value.toString()).concat("\""));
        } else if (value instanceof Enum<?> constant) {
            return text(constant.name());
        } else if (value instanceof Boolean) {
            return text(value.toString());
        } else if (value instanceof BigInteger big) {
            return big.bitLength() < Long.SIZE
                    ? whole(big.longValue())
                    : text(
                            big.bitLength() < PARTS
                                    ? big.toString()
                                    : "a huge number with the hash ".concat(Integer.toString(big.hashCode())));
        } else if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return new Print(Print.PLAIN, parts < PARTS ? value.toString() : "", hashOf(number));
        }
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte
                ? whole(((Number) value).longValue())
                : null;
    }

    private Print whole(long number) {
        return new Print(Print.PLAIN, parts < PARTS ? Long.toString(number) : "", number);
    }

    private Print text(String text) {
        characters += text.length();
        return new Print(Print.PLAIN, characters < CHARACTERS ? text : "", hashOf(text));
    }

    /** A whole number is the same in any type. */
    private static long hashOf(double number) {
        return number == (double) (long) number ? (long) number : Double.doubleToLongBits(number);
    }

    private static long hashOf(String text) {
        return Print.mix(((long) text.length() << Integer.SIZE) + text.hashCode());
    }

    private Print composite(Object object, int depth) {
        if (object.getClass().isArray()) {
            return array(object, Array.getLength(object), depth);
        } else if (object instanceof Map<?, ?> map) {
            Print print = new Print(Print.MAP, "", Print.MAP);
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                Print key = of(entry.getKey(), depth);
                Print value = of(entry.getValue(), depth);
                print.add(Print.mix(key.hash) + value.hash);
                keep(print, labelOf(key), value);
            }
            return print;
        } else if (object instanceof Collection<?> collection) {
            int kind = object instanceof List<?> || object instanceof Deque<?> ? Print.SEQUENCE : Print.SET;
            Print print = new Print(kind, "", kind);
            for (Object element : collection) {
                Print part = of(element, depth);
                print.add(part.hash);
                keep(print, kind == Print.SET ? labelOf(part) : "", part);
            }
            return print;
        } else if (object instanceof Map.Entry<?, ?> entry) {
            return array(new Object[] {entry.getKey(), entry.getValue()}, 2, depth);
        } else if (object instanceof Optional<?> optional) {
            return of(optional.orElse(null), depth);
        } else if (object instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.limit()];
            buffer.get(0, bytes);
            return array(bytes, usedLength(bytes), depth);
        } else if (HeapWalk.isShared(object)
                || HeapWalk.isBookkeeping(object)
                || object.getClass().isHidden()) {
            return object instanceof Class<?> type ? text(Member.nameOf(type)) : new Print(Print.OPAQUE, "", 0);
        } else if (Member.isUsers(object.getClass())
                && !(object instanceof Throwable)
                && !hidesItsValue(object.getClass())) {
            return fields(object, depth);
        }
        String text = object.toString();
        return text.contains("@".concat(Integer.toHexString(System.identityHashCode(object))))
                        || text.startsWith(object.getClass().getName().concat("@"))
                ? new Print(Print.OPAQUE, "", 0)
                : text(text);
    }

    private static String labelOf(Print key) {
        return key.kind == Print.PLAIN && !key.text.isEmpty() ? key.text : "#".concat(Long.toHexString(key.hash));
    }

    /** A transient field is usually a cache. But a class that has a final one, or writes its own serial form, may keep its value there, and so goes by its text. */
    private boolean hidesItsValue(Class<?> type) {
        Boolean hides = hiding.get(type);
        if (hides == null) {
            hides = false;
            for (Member member : Member.of(type)) {
                if (member.ofUser()
                        && Modifier.isTransient(member.field().getModifiers())
                        && Modifier.isFinal(member.field().getModifiers())) {
                    hides = true;
                }
            }
            for (Class<?> each = type; Member.isUsers(each); each = each.getSuperclass()) {
                for (Method method : each.getDeclaredMethods()) {
                    hides |= method.getName().equals("writeObject");
                }
            }
            hiding.put(type, hides);
        }
        return hides;
    }

    private void keep(Print whole, String label, Print part) {
        if (parts < PARTS) {
            whole.keep(label, part);
        }
    }

    private Print array(Object array, int length, int depth) {
        Print print = new Print(Print.SEQUENCE, "", Print.SEQUENCE);
        if (array instanceof char[] letters) {
            return text("\"".concat(new String(letters, 0, length)).concat("\""));
        }
        boolean numbers = !(array instanceof Object[] || array instanceof boolean[]);
        for (int i = 0; i < length; i++) {
            if (numbers && parts >= PARTS) {
                parts += i % PRIMITIVES_IN_PART == 0 && parts < MOST_PARTS / 2 ? 1 : 0;
                print.add(hashAt(array, i));
            } else {
                Print part = of(Array.get(array, i), depth);
                print.add(part.hash);
                keep(print, "", part);
            }
        }
        return print;
    }

    private static long hashAt(Object numbers, int index) {
        if (numbers instanceof byte[] bytes) {
            return bytes[index];
        } else if (numbers instanceof int[] ints) {
            return ints[index];
        }
        return numbers instanceof double[] || numbers instanceof float[]
                ? hashOf(Array.getDouble(numbers, index))
                : Array.getLong(numbers, index);
    }

    /** An array in a field often has room to spare, which is no part of the value. */
    private static int usedLength(Object array) {
        Object unused = Array.get(Array.newInstance(array.getClass().getComponentType(), 1), 0);
        int length = Array.getLength(array);
        while (length > 0
                && (unused == null
                        ? Array.get(array, length - 1) == null
                        : unused.equals(Array.get(array, length - 1)))) {
            length--;
        }
        return length;
    }

    private Print fields(Object object, int depth) {
        List<Member> members = new ArrayList<>();
        StringBuilder layout = new StringBuilder(object.getClass().getName());
        for (Member member : Member.of(object.getClass())) {
            if (member.ofUser()
                    && !Modifier.isTransient(member.field().getModifiers())
                    && !member.field().isSynthetic()) {
                members.add(member);
                if (!layouts.containsKey(object.getClass())) {
                    layout.append(' ').append(member.field().getName());
                }
            }
        }
        layouts.putIfAbsent(object.getClass(), layout.toString());
        String text = Objects.requireNonNull(layouts.get(object.getClass()));
        Print print = new Print(Print.OBJECT, text, hashOf(text));
        for (Member member : members) {
            Object value = member.in(object);
            Print part = value != null && value.getClass().isArray()
                    ? array(value, usedLength(value), depth)
                    : of(value, depth);
            print.add(part.hash);
            keep(print, member.field().getName(), part);
        }
        return print;
    }
}
