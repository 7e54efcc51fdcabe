package dev.mark9.internal.fork.counter;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Visits all that some roots keep alive, each object once, and charges it to the nearest field of the user's through which it was reached. */
final class HeapWalk {
    /** The table of those that it has seen takes about thirty bytes of the benchmark's heap for each. */
    private static final long MOST = Math.min(5_000_000, Runtime.getRuntime().maxMemory() / 300);

    /** The fields by their names, in the order in which they were met. */
    final Map<String, Holder> holders = new LinkedHashMap<>();

    final Census census;

    private final ToLongFunction<Object> sizes;
    private final IdentityHashMap<Object, Holder> seen = new IdentityHashMap<>();
    private final IdentityHashMap<Field, Holder> ofFields = new IdentityHashMap<>();
    private final Deque<Object> open = new ArrayDeque<>();

    /** A field of the user's. */
    static final class Holder {
        final String name;

        /** That through which its first owner was reached; empty if there is none. */
        final String parent;

        /** The objects that have it. */
        long owners;

        long bytes;

        Holder(String name, String parent) {
            this.name = name;
            this.parent = parent;
        }
    }

    HeapWalk(ToLongFunction<Object> sizes) {
        this.sizes = sizes;
        census = new Census(sizes);
    }

    /** Whether it has given up, because there is too much. */
    boolean isCutShort() {
        return seen.size() > MOST;
    }

    boolean hasSeen(Object object) {
        return seen.containsKey(object);
    }

    /** Walks from a root that has this name. */
    void from(@Nullable Object root, String name) {
        reach(root, holder(name, ""));
        while (!open.isEmpty() && !isCutShort()) {
            visit(open.remove());
        }
    }

    private Holder holder(String name, String parent) {
        if (!holders.containsKey(name)) {
            holders.put(name, new Holder(name, parent));
        }
        return Objects.requireNonNull(holders.get(name));
    }

    private void reach(@Nullable Object object, Holder holder) {
        if (object != null && !isShared(object) && !isBookkeeping(object) && seen.putIfAbsent(object, holder) == null) {
            open.add(object);
        }
    }

    private void visit(Object object) {
        Holder holder = Objects.requireNonNull(seen.get(object));
        census.add(object);
        holder.bytes += sizes.applyAsLong(object) + Census.ownedOutside(object);
        if (object instanceof Object[] elements) {
            for (Object element : elements) {
                reach(element, holder);
            }
        } else if (!object.getClass().isArray()) {
            for (Member member : Member.of(object.getClass())) {
                if (!member.field().getType().isPrimitive() && isStrong(member, object)) {
                    reach(member.in(object), member.ofUser() ? owned(member.field(), holder) : holder);
                }
            }
        }
    }

    private Holder owned(Field field, Holder parent) {
        Holder holder = ofFields.get(field);
        if (holder == null) {
            holder = holder(Member.nameOf(field), parent.name);
            ofFields.put(field, holder);
        }
        holder.owners++;
        return holder;
    }

    /** A soft reference keeps its object for as long as there is room. */
    private static boolean isStrong(Member member, Object owner) {
        return member.field().getDeclaringClass() != Reference.class
                || (owner instanceof SoftReference<?>
                        && member.field().getName().equals("referent"));
    }

    /** Through these everything can be reached. */
    static boolean isShared(Object object) {
        return object instanceof Class<?>
                || object instanceof ClassLoader
                || object instanceof Thread
                || object instanceof ThreadGroup
                || object instanceof Module;
    }

    /** Whether it is a harness's own, or serves only to free a direct buffer. */
    static boolean isBookkeeping(Object object) {
        String name = object.getClass().getName();
        return name.startsWith("jdk.internal.ref.")
                || name.startsWith("java.nio.DirectByteBuffer$")
                || name.startsWith("org.openjdk.jmh.infra.")
                || name.equals("dev.mark9.Blackhole");
    }
}
