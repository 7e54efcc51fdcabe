import com.fasterxml.jackson.databind.node.*;
import com.google.common.collect.*;
import dev.mark9.Benchmark;
import it.unimi.dsi.fastutil.ints.*;
import it.unimi.dsi.fastutil.objects.*;
import java.lang.reflect.Method;
import java.util.*;
import java.util.function.ObjIntConsumer;
import org.openjdk.jol.info.GraphLayout;
import org.roaringbitmap.RoaringBitmap;

/** Ten collections of the corpus's libraries. As a program, it prints what JOL says that each keeps. */
public class Footprints {
    private static <T> T filled(T collection, ObjIntConsumer<T> add) {
        for (int i = 0; i < 500; i++) {
            add.accept(collection, 1000 + 97 * i);
        }
        return collection;
    }

    @Benchmark
    public Object immutableMap() {
        return filled(ImmutableMap.<Integer, String>builder(), (map, i) -> map.put(i, "v" + i))
                .build();
    }

    @Benchmark
    public Object multimap() {
        return filled(LinkedHashMultimap.<Integer, Integer>create(), (map, i) -> map.put(i % 50, i));
    }

    @Benchmark
    public Object biMap() {
        return filled(HashBiMap.<Integer, String>create(), (map, i) -> map.put(i, "v" + i));
    }

    @Benchmark
    public Object table() {
        return filled(TreeBasedTable.<Integer, Integer, Long>create(), (map, i) -> map.put(i % 7, i, (long) i));
    }

    @Benchmark
    public Object multiset() {
        return filled(TreeMultiset.<Integer>create(), (set, i) -> set.add(i));
    }

    @Benchmark
    public Object intMap() {
        return filled(new Int2IntOpenHashMap(), (map, i) -> map.put(i, i));
    }

    @Benchmark
    public Object treeSet() {
        return filled(new ObjectAVLTreeSet<String>(), (set, i) -> set.add("v" + i));
    }

    @Benchmark
    public Object bitmap() {
        return filled(new RoaringBitmap(), (set, i) -> set.add(31 * i));
    }

    @Benchmark
    public Object jacksonTree() {
        return filled(
                new ObjectNode(JsonNodeFactory.instance),
                (node, i) -> node.putArray("k" + i).add(i));
    }

    @Benchmark
    public Object gsonTree() {
        return filled(new com.google.gson.JsonObject(), (node, i) -> node.addProperty("k" + i, i));
    }

    /** A second result adds all of itself to the first, and nothing that was there before. */
    public static void main(String[] args) throws ReflectiveOperationException {
        for (Method method : Footprints.class.getMethods()) {
            if (method.getDeclaringClass() == Footprints.class && method.getParameterCount() == 0) {
                Object first = method.invoke(new Footprints());
                Object second = method.invoke(new Footprints());
                System.out.println("Footprints." + method.getName() + " "
                        + (GraphLayout.parseInstance(first, second).totalSize()
                                - GraphLayout.parseInstance(first).totalSize()));
            }
        }
    }
}
