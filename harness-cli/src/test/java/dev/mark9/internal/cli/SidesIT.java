package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each side of a comparison runs what the user asked for. A smoke run shows that by what it prints. */
class SidesIT extends EndToEnd {
    private static final String BENCH =
            "class B { @Benchmark void m() { System.out.println(\"ran \" + Lib.name() + System.getProperty(\"x\", \"\")); } }";

    private static String library(String name) {
        return "public class Lib { static String name() { return \"" + name + "\"; } }";
    }

    private Path jar(String name, String manifest, Path... folders) throws IOException {
        Path jar = folder.resolve(name);
        Manifest head = new Manifest(new ByteArrayInputStream(
                ("Manifest-Version: 1.0\n" + manifest + "\n").getBytes(StandardCharsets.UTF_8)));
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), head)) {
            for (Path classes : folders) {
                try (Stream<Path> files = Files.walk(classes)) {
                    for (Path file : files.filter(Files::isRegularFile).toList()) {
                        out.putNextEntry(new JarEntry(classes.relativize(file).toString()));
                        Files.copy(file, out);
                    }
                }
            }
        }
        return jar;
    }

    @Test
    void aSidesOwnLibraryWinsOverTheCopyInAShadedJar() throws Exception {
        Path shaded = jar("bench.jar", "", cli.compile("shaded", BENCH, library("shaded")));
        Path older = cli.compile("old", library("old"));
        Cli.Ended ended = cli.run(
                        "compare",
                        shaded,
                        shaded,
                        "--old-cp",
                        older,
                        "--new-cp",
                        cli.compile("new", library("new")),
                        SMOKE)
                .expect(0);
        assertThat(ended.err()).contains("ran old", "ran new").doesNotContain("ran shaded");
        assertThat(ended.out()).contains("Classes changed: Lib.").doesNotContain("identical-sides");
        Cli.Ended same = cli.run("compare", shaded, "shaded", "--cp", older, SMOKE, "--fail-on=identical-sides")
                .expect(3);
        assertThat(same.out()).contains("nothing differs between the sides");
        assertThat(same.err()).contains("hides these classes of " + older);
    }

    @Test
    void besideAStoredResultASidesOptionsAreUsedOrRefused() throws Exception {
        Path classes = cli.compile("classes", BENCH, library("first"));
        cli.run("run", classes, SMOKE, "--json=old.json").expect(0);
        assertThat(cli.run(
                                "compare",
                                "old.json",
                                classes,
                                SMOKE,
                                "--new-jvm-arg=-Dx=!",
                                "--new-cp",
                                cli.compile("new", library("new")))
                        .expect(0)
                        .err())
                .contains("ran new!");
        assertThat(cli.run("compare", "old.json", classes, "--old-jvm-arg=-Dx=!")
                        .expect(2)
                        .err())
                .contains("--old-jvm-arg cannot change old.json");
        assertThat(cli.exec(
                                "sh",
                                "-c",
                                "cat old.json | \"$0\" -jar \"$1\" compare /dev/stdin old.json --forks 3",
                                Cli.JAVA,
                                Cli.JAR)
                        .await()
                        .expect(0)
                        .err())
                .contains("no effect: --forks");
    }

    @Test
    void aFolderBesideAMultiReleaseJarRunsTheSameVersion() throws Exception {
        Path classes = cli.compile("classes", BENCH, library("base"));
        cli.compile("classes/META-INF/versions/11", library("eleven"));
        Path jar = jar("versions.jar", "Multi-Release: true", classes);
        assertThat(cli.run("compare", jar, classes, SMOKE).expect(0).err())
                .contains("ran eleven", "are used too")
                .doesNotContain("ran base");
        assertThat(cli.run("compare", jar, cli.compile("plain", BENCH, library("base")), SMOKE)
                        .expect(0)
                        .out())
                .contains("multi-release version for this Java on the old side only: Lib");
    }

    @Test
    void discoveryReadsTheClassThatAForkLoads() throws Exception {
        String bench = "class B { @Benchmark void %s() {} }";
        Path first = jar("first.jar", "", cli.compile("first", bench.formatted("inJar")));
        Path second = cli.compile("second", bench.formatted("inFolder"), "class A { @Benchmark void m() {} }");
        assertThat(cli.run("list", first, second).expect(0).out().lines()).containsExactly("A.m", "B.inJar");
        Path third = jar("third.jar", "", cli.compile("third", "class A0 { @Benchmark void m() {} }"));
        Path folderFirst = cli.compile("fourth", bench.formatted("inFolder"));
        assertThat(cli.run("list", folderFirst, first, third).expect(0).out().lines())
                .containsExactly("A0.m", "B.inFolder");
    }

    @Test
    void aRebuildStopsTheRunAndCannotBeResumed() throws Exception {
        Path rebuilt = jar("next.jar", "", cli.compile("next", library("next")));
        Path classes = cli.compile("classes", library("first"), """
                class B {
                    @TearDown void rebuild() throws Exception {
                        if (!new java.io.File("seen").createNewFile()) new java.io.File("next.jar").renameTo(new java.io.File("lib.jar"));
                    }
                    @Benchmark String m() { return Lib.name(); }
                }""");
        jar("lib.jar", "", cli.compile("lib", library("first")));
        Files.delete(classes.resolve("Lib.class"));
        Path bench = jar("bench.jar", "Class-Path: lib.jar", classes);
        assertThat(cli.run("run", bench, SMOKE, "--forks=3", "--json=r.json")
                        .expect(2)
                        .err())
                .contains("lib.jar changed during the run");
        assertThat(rebuilt).doesNotExist();
        assertThat(cli.run("report", "r.json", JSON).json().at("/results/0/forks"))
                .hasSize(1);
        assertThat(cli.run("run", bench, SMOKE, "--forks=3", "--json=r.json", "--resume")
                        .expect(2)
                        .err())
                .contains("the classes have changed");
    }

    @Test
    void aBenchmarkOfWhatTheOldSideLacksIsAdded() throws Exception {
        Path newer = cli.compile(
                "new",
                "public class Lib { static int old() { return 1; } static int recent() { return 2; } }",
                "enum Kind { ONE }");
        Path older = cli.compile("old", "public class Lib { static int old() { return 1; } }");
        Path bench = cli.compile(
                "bench",
                List.of("-cp", Cli.path(Cli.JAR, newer)),
                Stream.of(
                                "class A { @Benchmark int kept() { return Lib.old(); } @Benchmark int method() { return Lib.recent(); } @Benchmark int type() { return Kind.ONE.ordinal(); } }",
                                "class B { @Param Kind kind; @Benchmark void parameter() {} }")
                        .map(source -> "import dev.mark9.*; " + source)
                        .toList());
        assertThat(cli.run("compare", bench, bench, "--old-cp", older, "--new-cp", newer, SMOKE)
                        .expect(0)
                        .out())
                .containsPattern("A.method .* added")
                .containsPattern("A.type .* added")
                .containsPattern("B.parameter .* added")
                .contains("NoSuchMethodError");
        // The other way round it is broken; and with no library at all, nothing could be judged.
        cli.run("compare", bench, bench, "--old-cp", newer, "--new-cp", older, SMOKE, "--include=A")
                .expect(3);
        cli.run("compare", bench, bench, "--new-cp", newer, SMOKE, "--include=A")
                .expect(3);
    }

    @Test
    void benchmarksThatCannotBeFoundAreNamed() throws Exception {
        Path classes = cli.compile(
                "classes",
                "abstract class Base { @Benchmark void m() {} }",
                "class ListBench extends Base {}",
                "class Plain extends Base {}",
                "class B { @Benchmark void m() {} }");
        Files.delete(classes.resolve("Base.class"));
        assertThat(cli.run("list", classes).expect(2).err())
                .contains("ListBench: its supertype Base is not on the class path");
        assertThat(cli.run("list", classes, "--exclude=List").expect(0).err()).contains("Plain (needs Base)");
        cli.compile("boot/BOOT-INF/classes", "class B { @Benchmark void m() {} }");
        assertThat(cli.run("list", jar("boot.jar", "", folder.resolve("boot")))
                        .expect(2)
                        .err())
                .contains("Spring Boot", "BOOT-INF/classes", "BOOT-INF/lib/*");
    }

    @Test
    void aValueThatTheLocaleCannotSpellIsNeverGarbled() throws Exception {
        cli.compile("classes", "class B { @Param(\"a\") String s; @Benchmark void m() {} }");
        cli.environment.put("LC_ALL", "C");
        Cli.Ended ended = cli.exec(
                        "sh", "-c", "\"$0\" -jar \"$1\" list classes -p s=$(printf '\\303\\251')", Cli.JAVA, Cli.JAR)
                .await();
        assertThat(ended.status() == 0 ? ended.out() : ended.err()).containsPattern("B.m s=é|LC_ALL=C.UTF-8");
    }
}
