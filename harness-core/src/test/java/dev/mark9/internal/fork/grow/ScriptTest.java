package dev.mark9.internal.fork.grow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.fork.clock.Reflected;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.Executable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts that are put together by hand, and what their replays and their source pass on. */
public class ScriptTest {
    /** What the calls have been given. */
    public static final List<String> SEEN = new ArrayList<>();

    private static final Replay.Meter CALLS = new Replay.Meter() {
        @Override
        public void start(long before) {}

        @Override
        public long stop() {
            return 1;
        }

        @Override
        public boolean isSpent(long total) {
            return total >= 100;
        }
    };

    private final Script script = new Script();

    @TempDir
    Path folder;

    /** Stands for a project. */
    public static final class Node {
        private final int depth;

        public Node(int depth) {
            this.depth = depth;
        }

        public Node child(String name) {
            SEEN.add(name + "@" + depth);
            return new Node(depth + 1);
        }

        public static void take(Object value) throws IOException {
            SEEN.add(
                    value instanceof Reader reader
                            ? new BufferedReader(reader).readLine()
                            : value instanceof int[] numbers ? Arrays.toString(numbers) : String.valueOf(value));
        }

        public static void slice(byte[] bytes, int from, int length) {
            SEEN.add(new String(bytes, from, length, ISO_8859_1));
        }
    }

    private Object call(String name, Object... objects) throws ReflectiveOperationException {
        Executable target = name.isEmpty()
                ? Node.class.getConstructors()[0]
                : Stream.of(Node.class.getMethods())
                        .filter(method -> method.getName().equals(name))
                        .findFirst()
                        .orElseThrow();
        int first = objects.length - target.getParameterCount();
        int place = script.add(target, objects);
        Object result = Reflected.perform(
                target, first > 0 ? objects[0] : null, Arrays.copyOfRange(objects, first, objects.length));
        script.returned(place, result);
        return result;
    }

    private Shape seed(Shape.Kind kind) {
        return script.seeds("t").values().stream()
                .filter(shape -> shape.kind() == kind)
                .findFirst()
                .orElseThrow();
    }

    /** What a replay with three copies passes on. The shape's source must compile, and pass on the same. */
    private String grown(Shape shape) throws Exception {
        SEEN.clear();
        assertThat(Shape.decode(shape.encode())).isEqualTo(shape);
        assertThat(new Replay(script, shape, 3, CALLS).run().end).isEqualTo(Replay.End.DONE);
        String replayed = String.join(" ", SEEN);
        SEEN.clear();
        Path classes = Files.createTempDirectory(folder, "classes");
        Path file = Files.writeString(
                classes.resolve("A.java"),
                "public class A { public static void run(int n) throws Exception {"
                        + String.join("\n", new Source(script, shape, Object.class).statements(false)) + "} }");
        assertThat(java.util.spi.ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "-proc:none",
                                "-nowarn",
                                "-cp",
                                Path.of(getClass()
                                                .getProtectionDomain()
                                                .getCodeSource()
                                                .getLocation()
                                                .toURI())
                                        .toString(),
                                file.toString()))
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
            loader.loadClass("A").getMethod("run", int.class).invoke(null, 3);
        }
        assertThat(String.join(" ", SEEN)).isEqualTo(replayed);
        return replayed;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SAME | <k=\"é k=\"é k=\"é >))).",
                "DISTINCT | <k100000=\"é k100001=\"é k100002=\"é >100000)100001)100002).",
                "LONGER | <k=\"é kk=\"é kkk=\"é >))))))."
            })
    void aTextGrowsInTwoPartsBehindAReader(Shape.Copies copies, String expected) throws Exception {
        call("take", new StringReader("any"));
        Shape shape = seed(Shape.Kind.TEXT).with(List.of("<", "k=\"é ", ">", ")", "."), copies);
        assertThat(grown(shape)).isEqualTo(expected);
        assertThat(shape.size(3)).isEqualTo(expected.length() - 3);
        assertThat(shape.copiesFor(shape.size(3))).isEqualTo(3);
    }

    @Test
    void aLengthStaysThatOfItsBytes() throws Exception {
        call("slice", "ab".getBytes(ISO_8859_1), 0, 2);
        assertThat(grown(seed(Shape.Kind.TEXT))).isEqualTo("ababab");
    }

    @Test
    void containersGrowAndNest() throws Exception {
        call("take", (Object) new int[] {5, 7});
        call("take", Map.of("k", List.of(true)));
        assertThat(grown(seed(Shape.Kind.ITEMS))).isEqualTo("[5, 7, 5]");
        assertThat(grown(seed(Shape.Kind.ITEMS).with(List.of(), Shape.Copies.DISTINCT)))
                .isEqualTo("[5, 8, 7]");
        Shape map = script.seeds("t").values().stream()
                .filter(shape -> shape.kind() == Shape.Kind.ITEMS
                        && script.inputs.get(shape.from()).isMap())
                .findFirst()
                .orElseThrow();
        assertThat(grown(map.with(List.of(), Shape.Copies.DISTINCT)))
                .isEqualTo("{k100000=[true], k100001=[true], k100002=[true]}");
        assertThat(grown(map.with(List.of(), Shape.Copies.NESTED))).isEqualTo("{k={k={k=[true]}}}");
    }

    @Test
    void callsRepeatOnOneObjectOrOnEachOthersResultsAndUnrelatedOnesAreLeftOut() throws Exception {
        Object root = call("", 7);
        call("take", "unrelated");
        call("child", root, "a");
        assertThat(grown(seed(Shape.Kind.NUMBER))).isEqualTo("a@3");
        assertThat(grown(seed(Shape.Kind.CALLS).with(List.of(), Shape.Copies.DISTINCT)))
                .isEqualTo("a100000@7 a100001@7 a100002@7");
        assertThat(grown(seed(Shape.Kind.CALLS).with(List.of(), Shape.Copies.NESTED)))
                .isEqualTo("a@7 a@8 a@9");
        assertThat(new Replay(script, seed(Shape.Kind.CALLS), 1000, CALLS).run().end)
                .isEqualTo(Replay.End.SPENT);
    }
}
