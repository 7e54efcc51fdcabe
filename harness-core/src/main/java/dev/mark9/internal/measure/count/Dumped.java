package dev.mark9.internal.measure.count;

import dev.mark9.internal.fork.counter.Segments;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One dump of a fork's counters. A {@link CallTree} reads its tree by lines. */
public final class Dumped {
    public static final int MEASURES = 5;

    /** The calls of the benchmark. */
    final long calls;

    /** Whether the clock or an unseeded generator was read. */
    public final boolean chance;

    /** Bytecodes, objects, bytes, locks and exceptions, within the user's methods and outside them. */
    public final long[] inside;

    public final long[] outside;

    /** Each begins with {@code native}, {@code method} or {@code class}. */
    final List<String> leftOut;

    /** The fields of each method's description, by its number. */
    final List<String[]> descriptions;

    private final BitSet methods;
    private final ByteBuffer tree;

    /** Reads a dump. It adds to the descriptions, which the earlier dumps of the same fork have given. */
    public Dumped(ByteBuffer bytes, List<String[]> descriptions) {
        Decoder in = new Decoder(bytes);
        this.descriptions = descriptions;
        calls = in.number();
        chance = in.number() != 0;
        inside = LongStream.range(0, MEASURES).map(i -> in.number()).toArray();
        outside = LongStream.range(0, MEASURES).map(i -> in.number()).toArray();
        in.texts().forEach(text -> descriptions.add(text.replace('/', '.').split(";", -1)));
        leftOut = in.texts().stream().map(name -> name.replace('/', '.')).toList();
        methods = BitSet.valueOf(in.block());
        tree = in.block();
    }

    Decoder tree() {
        return new Decoder(tree.duplicate());
    }

    /** Every method outside the JDK that is in its tree, which keeps those of a benchmark's earlier batches too. */
    public Stream<MethodId> methodsRun() {
        return methods.stream().mapToObj(this::id);
    }

    /** Those of them that were too long to take counters. */
    public Stream<MethodId> methodsUncounted() {
        return methods.stream()
                .filter(number -> descriptions.get(number).length == Segments.HEAD_FIELDS)
                .mapToObj(this::id);
    }

    /** The classes that its JVM has had to load without any. */
    public Stream<String> classesUncounted() {
        return leftOut.stream()
                .filter(name -> name.startsWith("class "))
                .map(name -> name.substring("class ".length()));
    }

    private MethodId id(int number) {
        String[] fields = descriptions.get(number);
        return new MethodId(fields[0], Integer.parseInt(fields[2]));
    }

    /** The bytecodes of each method in its tree, with those of the JDK's code that it called. */
    public Map<MethodId, Long> ownBytecodes() {
        long[] own = new long[descriptions.size()];
        for (Decoder in = tree(); in.number() != 0; ) {
            readSite(in, own, number -> {});
        }
        return methods.stream().boxed().collect(Collectors.toMap(this::id, number -> own[number], Long::sum));
    }

    /** The methods that were called from outside the user's code. */
    public Stream<MethodId> entries() {
        BitSet entries = new BitSet();
        long[] own = new long[descriptions.size()];
        for (Decoder in = tree(); in.number() != 0; ) {
            readSite(in, own, entries::set);
        }
        return entries.stream().mapToObj(this::id);
    }

    /** Adds what it called to the methods' bytecodes, names each callee, and returns its own. */
    private static long readSite(Decoder in, long[] own, IntConsumer callees) {
        in.number();
        long bytecodes = in.number();
        for (int i = 1; i < MEASURES; i++) {
            in.number();
        }
        for (int number = in.index(); number != 0; number = in.index()) {
            callees.accept(number - 1);
            in.number();
            boolean follows = in.number() != 0;
            while (follows && in.number() != 0) {
                long ofSegment = readSite(in, own, deeper -> {});
                own[number - 1] += ofSegment;
            }
        }
        return bytecodes;
    }
}
