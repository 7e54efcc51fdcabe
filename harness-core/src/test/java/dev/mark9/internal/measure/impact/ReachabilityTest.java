package dev.mark9.internal.measure.impact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.Benchmark;
import dev.mark9.internal.commands.api.HostJvm;
import dev.mark9.internal.common.data.Reach;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a benchmark can reach of a change, from small classes. The sides differ in the number that takes the place of {@code VALUE}. */
class ReachabilityTest {
    @TempDir
    Path folder;

    private Side side(String name, String source, int value) throws IOException {
        Path classes = Files.createDirectories(folder.resolve(name));
        Path file = Files.writeString(
                folder.resolve("B.java"),
                "import dev.mark9.*; import java.util.*; import java.util.function.*;"
                        + source.replace("VALUE", "" + value));
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "-proc:none",
                                "-cp",
                                HostJvm.origin(Benchmark.class).orElseThrow().toString(),
                                "-d",
                                classes.toString(),
                                file.toString()))
                .isZero();
        Files.writeString(classes.resolve("table.txt"), "" + value);
        return new Side(name, List.of(classes), Path.of("java"), List.of(), List.of(), List.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        L.f | | L.f() | class L { static int f() { return VALUE; } }
            | | L.g() | class L { static int f() { return VALUE; } static int g() { return 1; } }
        L.f | | L.g() | class L { static int f() { return VALUE; } static int g() { return f(); } }
            | | L.f(1) | class L { static int f() { return VALUE; } static int f(int x) { return x; } }
        L.<clinit> | | L.x | class L { static int x = VALUE; }
        P.<clinit> | | new L() | class P { static int x = VALUE; } class L extends P {}
        L.<init> | | new L() | class L { int x = VALUE; }
        L.f | | ((I) new L()).f() | interface I { int f(); } class L implements I { public int f() { return VALUE; } }
            | | ((I) new M()).f() | interface I { int f(); } class M implements I { public int f() { return 1; } } class L implements I { public int f() { return VALUE; } }
        I.f | | new L().f() | interface I { default int f() { return VALUE; } } class L implements I {}
        P.f | | new L().f() | class P { int f() { return VALUE; } } class L extends P {}
        L.hashCode | | new HashSet<>(List.of(new L())) | class L { public int hashCode() { return VALUE; } }
        L.toString | | "" + new L() | class L { public String toString() { return "VALUE"; } }
        L.f | | ((IntSupplier) L::f).getAsInt() | class L { static int f() { return VALUE; } }
        L.f | | ((IntSupplier) () -> L.f()).getAsInt() | class L { static int f() { return VALUE; } }
        L.f | | L.class.getMethod("f").invoke(null) | class L { public static int f() { return VALUE; } }
        L.f | | Class.forName("L").getMethod("f").invoke(null) | class L { public static int f() { return VALUE; } }
        L.f | | Class.forName(System.getenv("NAME")) | class L { static int f() { return VALUE; } }
        table.txt | | B.class.getResource("/table.txt") | class L {}
            | | B.class.getResource("/other.txt") | class L {}
        table.txt | | B.class.getResource(System.getenv("NAME")) | class L {}
            | L.f table.txt | new java.io.ObjectInputStream(System.in).readObject() | class L { static int f() { return VALUE; } }
            | L.f table.txt | new ProcessBuilder("x").start() | class L { static int f() { return VALUE; } }
        """)
    void aCall(String reached, String hidden, String expression, String library) throws IOException {
        check(
                reached,
                hidden,
                "class B { @Benchmark Object m() throws Exception { return " + expression + "; } }" + library);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        L.f | class B { int x; @Setup void make() { x = L.f(); } @Benchmark int m() { return x; } }
        L.f | class B { int x = L.f(); @Benchmark int m() { return x; } }
        L.f | class B { static int x = L.f(); @Benchmark int m() { return 1; } }
        L.f | class B { @TearDown void end() { L.f(); } @Benchmark int m() { return 1; } }
        L.f | class P { @Setup void make() { L.f(); } } class B extends P { @Benchmark int m() { return 1; } }
        L.f | class B { @Param("L") String name; @Benchmark Object m() throws Exception { return Class.forName(name); } }
            | class B { int unused() { return L.f(); } @Benchmark int m() { return 1; } }
        """)
    void whatTheHarnessCalls(String reached, String benchmark) throws IOException {
        check(reached, null, benchmark + "class L { static int f() { return VALUE; } }");
    }

    private void check(String reached, String hidden, String source) throws IOException {
        Side older = side("old", source, 1000);
        Side newer = side("new", source, 2000);
        Case subject = new Planner(Settings.parse(List.of()))
                .run(new Planner.Source(newer.classPath(), List.of()))
                .cases()
                .get(0);
        try (Workspace workspace = new Workspace();
                ImpactAnalysis analysis = new ImpactAnalysis(Settings.parse(List.of()), workspace, DataChange.NONE)) {
            analysis.add(older, newer);
            Reach reach = analysis.reach(List.of(new ComparisonGroup(Stream.of(older, newer)
                            .map(side -> new Case(subject.definition(), subject.params(), side, subject.mode()))
                            .toList())))
                    .get("B.m");
            Function<List<Integer>, String> names = places -> places.stream()
                    .map(place -> analysis.subjects().get(place).name())
                    .sorted()
                    .collect(Collectors.joining(" "));

            assertThat(names.apply(reach.subjects())).isEqualTo(Objects.toString(reached, ""));
            assertThat(names.apply(reach.hidden())).isEqualTo(Objects.toString(hidden, ""));
        }
    }
}
