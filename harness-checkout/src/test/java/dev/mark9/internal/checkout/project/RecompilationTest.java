package dev.mark9.internal.checkout.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mark9.internal.define.discovery.ClassPath;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecompilationTest {
    private static final Path SOURCE = Path.of("src/p/Lib.java");
    private static final String LIBRARY = """
            package p;
            public class Lib {
                static final int SIZE = 1;
                public static Object get() { return new Object() {}; }
            }""";

    @TempDir
    Path root;

    private Build build;

    @BeforeEach
    void build() throws IOException {
        Files.createDirectories(root.resolve(SOURCE).getParent());
        Files.writeString(root.resolve(SOURCE), LIBRARY);
        Path output = BenchmarkCode.write(compiled(LIBRARY), root.resolve("out"));
        build = new Build(
                root,
                root,
                List.of(new BuiltModule(
                        "", BuiltModule.MAIN, List.of(output), List.of(output), List.of(), List.of(), List.of())),
                List.of());
    }

    private static Map<String, byte[]> compiled(String source) throws IOException {
        return Javac.compile(
                        Map.of(SOURCE, source.getBytes(StandardCharsets.UTF_8)),
                        List.of(),
                        List.of("--release", "11", "-g"))
                .orElseThrow();
    }

    private Optional<Recompilation> after(String from, String to) throws IOException {
        return Recompilation.of(
                build,
                Map.of(SOURCE, LIBRARY.replace(from, to).getBytes(StandardCharsets.UTF_8)),
                new CustomBuild("", List.of()));
    }

    private void pack(String prefix) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(root.resolve("lib.jar"), Map.of("create", "true"))) {
            BenchmarkCode.write(compiled(LIBRARY), jar.getPath("/" + prefix));
        }
    }

    @Test
    void anEditInsideAClassReplacesItInItsFolderAndItsJarAndLeavesTheOriginalAlone(@TempDir Path other)
            throws IOException {
        pack("");
        String edit = "helper(); } private static Object helper() { return null;";
        Path copy = other.resolve("copy");
        Copies.linked(root, copy);

        after("new Object() {};", edit).orElseThrow().applyTo(copy);

        for (String place : List.of("out", "lib.jar")) {
            assertThat(ClassPath.classFiles(copy.resolve(place))).containsExactly("p/Lib.class");
            try (ClassPath path = new ClassPath(List.of(copy.resolve(place)), Runtime.version())) {
                assertThat(path.read("p/Lib.class").orElseThrow())
                        .isEqualTo(compiled(LIBRARY.replace("new Object() {};", edit))
                                .get("p/Lib.class"));
            }
            assertThat(ClassPath.classFiles(root.resolve(place))).hasSize(2);
        }
        assertThat(root.resolve("out/p/Lib.class"))
                .hasBinaryContent(compiled(LIBRARY).get("p/Lib.class"));
        assertThat(root.resolve(SOURCE)).hasContent(LIBRARY);
    }

    @Test
    void whatOtherClassesOrAProcessorCouldSeeIsLeftToTheBuildTool() throws IOException {
        assertThat(after("SIZE = 1", "SIZE = 2")).isEmpty();
        assertThat(after("public static Object", "static void more() {} public static Object"))
                .isEmpty();
        assertThat(after("public static Object", "@javax.annotation.processing.Generated(\"\")\npublic static Object"))
                .isEmpty();
        assertThat(after("new Object() {}", "new Unknown()")).isEmpty();
    }

    @Test
    void soIsAClassThatTheBuildHasRewrittenOrRelocated() throws IOException {
        pack("shaded");
        assertThat(after("new Object() {}", "null")).isEmpty();

        Files.delete(root.resolve("lib.jar"));
        assertThat(after("new Object() {}", "null")).isPresent();
        BenchmarkCode.write(compiled(LIBRARY.replace("return", "System.gc(); return")), root.resolve("out"));
        assertThat(after("new Object() {}", "null")).isEmpty();
    }

    @Test
    void aSyntaxErrorIsNamedAtOnce() {
        assertThatThrownBy(() -> after("{}; }", "{} }"))
                .isInstanceOf(BuildFailed.class)
                .hasMessage(SOURCE + ":4: ';' expected");
    }

    @Test
    void aDeletedFileOrAGeneratedSourceRulesItOut() throws IOException {
        CachedBuild cached = new CachedBuild(root, Path.of(""));
        cached.noteTree(Map.of("A.java", "1", "B.java", "1"));
        Files.writeString(
                Files.createDirectories(cached.root().resolve("jmh_generated")).resolve("Loop.java"), "");

        assertThat(cached.editsUntil(Map.of("A.java", "2", "B.java", "1"))).contains(List.of("A.java"));
        assertThat(cached.editsUntil(Map.of("A.java", "2"))).isEmpty();
        assertThat(cached.hasGeneratedSources(FileTime.fromMillis(0))).isFalse();
        Files.writeString(cached.root().resolve("Mapper.java"), "");
        assertThat(cached.hasGeneratedSources(FileTime.fromMillis(0))).isTrue();
    }
}
