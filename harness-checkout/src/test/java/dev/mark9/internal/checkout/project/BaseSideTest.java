package dev.mark9.internal.checkout.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.Benchmark;
import dev.mark9.internal.commands.api.HostJvm;
import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whose classes the base runs, for a module whose one file has a benchmark. */
class BaseSideTest {
    @TempDir
    Path folder;

    private Build build(String name, String members, String library) throws IOException {
        Path root = folder.resolve(name);
        Path classes = Files.createDirectories(root.resolve("classes"));
        Path benchmark = Files.writeString(root.resolve("B.java"), "import dev.mark9.*; class B { " + members + " }");
        Path other = Files.writeString(root.resolve("L.java"), "class L { " + library + " }");
        assertThat(java.util.spi.ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "-proc:none",
                                "-cp",
                                HostJvm.origin(Benchmark.class).orElseThrow().toString(),
                                "-d",
                                classes.toString(),
                                benchmark.toString(),
                                other.toString()))
                .isZero();
        return new Build(
                root,
                root,
                List.of(new BuiltModule(
                        "", BuiltModule.MAIN, List.of(classes), List.of(classes), List.of(), List.of(), List.of())),
                List.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        then | L.java | @Benchmark int m() { return L.N; } | @Benchmark int m() { return L.N; }
        today | B.java | @Benchmark int m() { return 1; } | @Benchmark int m() { return 2; }
        today | B.java | @Benchmark int m() { return f(); } private int f() { return 1; } | @Benchmark int m() { return f(); } private int f() { return 2; }
        today | B.java | @Benchmark int m() { return 1; } int f() { return 1; } | @Benchmark int m() { return 2; } int f() { return 1; }
        then | B.java | @Benchmark int m() { return f(); } int f() { return 1; } | @Benchmark int m() { return f(); } int f() { return 2; }
        then | B.java | @Benchmark int m() { return 1; } | @Benchmark int m() { return L.added(); }
        """)
    void theBaseGetsTodaysBenchmarksButNoneOfTodaysProductionCode(
            String whose, String edited, String before, String after) throws IOException {
        Build then = build("then", before, "static final int N = 1;");
        Build today = build("today", after, "static final int N = 2; static int added() { return 1; }");
        BuiltModule module = today.modules().get(0);
        try (Workspace workspace = new Workspace()) {
            BaseSide base = new BaseSide(
                    today,
                    then,
                    name -> name,
                    (entry, build) -> Optional.of(""),
                    Set.of(edited),
                    workspace,
                    notice -> {});
            List<Path> benchmarks = List.of(BenchmarkCode.write(
                    Map.of("B.class", Files.readAllBytes(module.output().get(0).resolve("B.class"))),
                    folder.resolve("benchmarks")));
            List<Path> libraries = base.libraries(module, benchmarks, List.of(""));
            try (ClassPath path = new ClassPath(
                    Stream.concat(base.benchmarks(module, benchmarks, libraries).stream(), libraries.stream())
                            .toList(),
                    Runtime.version())) {
                assertThat(path.read("B.class").orElseThrow())
                        .isEqualTo(Files.readAllBytes(folder.resolve(whose + "/classes/B.class")));
                assertThat(path.read("L.class").orElseThrow())
                        .isEqualTo(Files.readAllBytes(folder.resolve("then/classes/L.class")));
            }
        }
    }
}
