package dev.mark9.internal.measure.count;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One dump of a fork's counters. Its tree is read only by a {@link CallTree}. */
final class Dumped {
    static final int MEASURES = 5;

    /** The calls of the benchmark. */
    final long calls;

    /** Whether the clock or an unseeded generator was read. */
    final boolean chance;

    /** Bytecodes, objects, bytes, locks and exceptions, within the user's methods and outside them. */
    final long[] inside;

    final long[] outside;

    /** Each begins with {@code native}, {@code method} or {@code class}. */
    final List<String> leftOut;

    /** The fields of each method's description, by its number. */
    final List<String[]> descriptions;

    private final BitSet methods;
    private final ByteBuffer tree;

    /** Reads a dump. It adds to the descriptions, which the earlier dumps of the same fork have given. */
    Dumped(ByteBuffer bytes, List<String[]> descriptions) {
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
    Stream<MethodId> methodsRun() {
        return methods.stream()
                .mapToObj(descriptions::get)
                .map(fields -> new MethodId(fields[0], Integer.parseInt(fields[2])));
    }
}
