package dev.mark9.internal.fork.counter;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The bytes of some objects, by class and by the line that made them. It is written as the bytes on the heap, those in direct buffers, each
 * class with its bytes, and each line's method, file, number, class and bytes.
 */
final class Census {
    private final ToLongFunction<Object> sizes;
    private final Map<Class<?>, long[]> classes = new HashMap<>();
    private final IdentityHashMap<Site, Map<Class<?>, long[]>> sites = new IdentityHashMap<>();
    private long bytes;
    private long directBytes;

    Census(ToLongFunction<Object> sizes) {
        this.sizes = sizes;
    }

    void add(Object object) {
        long size = sizes.applyAsLong(object);
        bytes += size;
        directBytes += ownedOutside(object);
        addTo(classes, object, size);
    }

    /** Notes where one of them was made. */
    void addOrigin(Object object, Site site) {
        Site maker = site;
        // An object is first seen inside its own constructors.
        while (maker.frame != null && constructs(maker.frame.method, object.getClass())) {
            maker = maker.frame.parent;
        }
        Map<Class<?>, long[]> ofSite = sites.get(maker);
        if (ofSite == null) {
            ofSite = new HashMap<>();
            sites.put(maker, ofSite);
        }
        addTo(ofSite, object, sizes.applyAsLong(object) + ownedOutside(object));
    }

    private static boolean constructs(String method, Class<?> type) {
        int end = method.indexOf(".<init>;");
        String owner = end < 0 ? "" : method.substring(0, end).replace('/', '.');
        for (Class<?> each = type; end >= 0 && each != null; each = each.getSuperclass()) {
            if (each.getName().equals(owner)) {
                return true;
            }
        }
        return false;
    }

    private static void addTo(Map<Class<?>, long[]> sums, Object object, long size) {
        long[] sum = sums.get(object.getClass());
        if (sum == null) {
            sums.put(object.getClass(), new long[] {size});
        } else {
            sum[0] += size;
        }
    }

    /** A slice or a view of a direct buffer has no cleaner, and owns no memory. */
    static long ownedOutside(Object object) {
        if (object instanceof ByteBuffer buffer && buffer.isDirect()) {
            for (Member member : Member.of(buffer.getClass())) {
                if (member.field().getName().equals("cleaner") && member.in(buffer) != null) {
                    return buffer.capacity();
                }
            }
        }
        return 0;
    }

    void writeTo(Encoder out) {
        out.number(bytes).number(directBytes).number(classes.size());
        for (Map.Entry<Class<?>, long[]> each : classes.entrySet()) {
            out.text(Member.nameOf(each.getKey())).number(each.getValue()[0]);
        }
        for (Map.Entry<Site, Map<Class<?>, long[]>> site : sites.entrySet()) {
            Frame frame = site.getKey().frame;
            if (frame != null) {
                String[] fields = frame.method.split(";", -1);
                int at = Arrays.asList(frame.sites).indexOf(site.getKey()) + Segments.HEAD_FIELDS;
                int line = at < fields.length ? Integer.parseInt(fields[at].substring(0, fields[at].indexOf(' '))) : 0;
                for (Map.Entry<Class<?>, long[]> each : site.getValue().entrySet()) {
                    out.number(1)
                            .text(fields[0].replace('/', '.'))
                            .text(fields[1])
                            .number(line)
                            .text(Member.nameOf(each.getKey()))
                            .number(each.getValue()[0]);
                }
            }
        }
        out.number(0);
    }
}
