package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Branches that do more work, in projects that make it easy to miss. Counting alone judges them, so no noise can. */
class ShippedIT extends EndToEnd {
    private static final String LIBRARY =
            "package p; public class Lib { %s public static %s sum(int n) { int sum = 0; for (int i = 0; i < n * %d; i++) sum += i; return sum; } }";
    private static final String BENCHMARK =
            "package p; import org.openjdk.jmh.annotations.*; public class Bench { @Benchmark public long sum() { return Lib.sum(%s); } %s }";
    private static final String BENCH = "lib/src/main/java/p/Bench.java";

    private Repository repository;
    private String options;

    @BeforeEach
    void makeRepository() throws Exception {
        repository = new Repository(cli);
        options = repository.withScript();
        repository.write(Repository.LIBRARY, LIBRARY.formatted("", "int", 1));
        repository.write(BENCH, BENCHMARK.formatted("10", ""));
    }

    private Cli.Ended compare(Object... more) throws Exception {
        return cli.run(Stream.concat(Stream.of("compare", "--base=main", "--work-only", options), Stream.of(more))
                .toArray());
    }

    private static String pom(String name, String version, String rest) {
        return """
                <project><modelVersion>4.0.0</modelVersion><groupId>net.sf.jopt-simple</groupId><artifactId>%s</artifactId><version>%s</version>%s
                <properties><maven.compiler.release>17</maven.compiler.release></properties>
                <build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin></plugins></build></project>""".formatted(name, version, rest);
    }

    private static String dependency(String group, String name, String version) {
        return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
                .formatted(group, name, version);
    }

    @Test
    void aHintToTheCompilerDoesNotMakeALibraryBenchmarkCodeAndWhatWasNotRunIsNamed() throws Exception {
        String hint =
                "@org.openjdk.jmh.annotations.CompilerControl(org.openjdk.jmh.annotations.CompilerControl.Mode.DONT_INLINE)";
        repository.write(Repository.LIBRARY, LIBRARY.formatted(hint, "int", 1));
        repository.commit("First");
        repository.write(
                Repository.LIBRARY,
                LIBRARY.formatted("static int sum() { return 1; } static void idle() {} " + hint, "int", 2));
        Path json = folder.resolve("r.json");

        assertThat(compare("--json", json).expect(1).out())
                .containsIgnoringWhitespaces("ran none of the 2 changed methods. Not run: Lib.idle, Lib.sum.");
        JsonNode first = cli.run("report", json, JSON).json().at("/changedMethods/0");
        assertThat(first.get("method").asText() + " " + first.get("run")).isEqualTo("p.Lib.idle false");
        assertThat(compare("--work-threshold=500%", "--fail-on-unmeasured")
                        .expect(3)
                        .err())
                .contains("no benchmark runs p.Lib.idle");
    }

    @Test
    void theBaseRunsItsOwnCopyOfAnEditedBenchmarkThatCannotLinkThere() throws Exception {
        repository.commit("First");
        repository.write(Repository.LIBRARY, LIBRARY.formatted("", "long", 10));
        repository.write(BENCH, BENCHMARK.formatted("10", "/* edited */"));

        assertThat(compare("--format=markdown").expect(1).out())
                .contains("1 more work", "The base runs its own Bench.java");
    }

    @Test
    void aComparisonThatJudgedNothingIsNoPass() throws Exception {
        repository.commit("First");
        repository.write(Repository.LIBRARY, LIBRARY.formatted("", "long", 10));
        repository.write(BENCH, BENCHMARK.formatted("10", "").replace("long sum()", "long total()"));

        assertThat(compare().expect(3).err()).contains("no case could be judged, although the base has benchmarks");
    }

    @Test
    void aTrailerAcceptsASlowdownUntilItsCommitIsMerged() throws Exception {
        repository.commit("First");
        repository.git("checkout", "-q", "-b", "branch");
        repository.write(Repository.LIBRARY, LIBRARY.formatted("", "int", 2));
        repository.commit("Sum more\n\nMark9-Accept: Bench.sum=150%");

        assertThat(compare().expect(0).out()).contains("Accepted: ", "does more work");
        repository.git("branch", "-f", "main");
        repository.write(Repository.LIBRARY, LIBRARY.formatted("", "int", 4));
        compare().expect(1);
    }

    @Test
    void productionCodeInABenchmarksClassIsNotGivenToTheBase() throws Exception {
        String shipped = "public static int scale() { return %d; }";
        repository.write(BENCH, BENCHMARK.formatted("scale()", shipped.formatted(10)));
        repository.commit("First");
        repository.write(BENCH, BENCHMARK.formatted("scale()", shipped.formatted(100)));

        assertThat(compare().expect(1).out()).containsIgnoringWhitespaces("The base runs its own Bench.java");
    }

    @Test
    void aNewVersionOfALibraryIsOneSubject() throws Exception {
        List<Path> jars = new ArrayList<>();
        for (int version : List.of(1, 2)) {
            Path classes = cli.compile(
                    "lib" + version,
                    "class Lib { static int sum() { int sum = 0; for (int i = 0; i < %d00; i++) sum += i; return sum; } static int idle() { return %d; } } class B { @Benchmark int m() { return Lib.sum(); } }"
                            .formatted(version, version));
            jars.add(folder.resolve("sums-" + version + ".0.jar"));
            java.util.spi.ToolProvider.findFirst("jar")
                    .orElseThrow()
                    .run(System.out, System.err, "cf", jars.get(version - 1).toString(), "-C", classes.toString(), ".");
        }
        Path benchmarks = cli.compile(
                "benchmarks",
                "class Lib { static int sum() { return 0; } } class B { @Benchmark int m() { return Lib.sum(); } }");

        assertThat(cli.run(
                                "compare",
                                benchmarks,
                                benchmarks,
                                "--old-cp",
                                jars.get(0),
                                "--new-cp",
                                jars.get(1),
                                "--work-only")
                        .expect(1)
                        .out())
                .containsIgnoringWhitespaces("Updated: sums 1.0 to 2.0 (benchmarks ran 1 of its 2 changed methods).");
    }

    @Test
    void aCachedBuildThatLostAClassIsMadeAgainAndShardsOfOtherTreesDoNotMerge() throws Exception {
        repository.commit("First");
        repository.write(Repository.LIBRARY, LIBRARY.formatted("", "int", 10));
        compare("--shard=1/2", "--json", folder.resolve("1.json")).expect(1);
        try (Stream<Path> files = Files.walk(folder.resolve("cache/mark9/builds"))) {
            for (Path file : files.filter(each -> each.endsWith("Lib.class")).toList()) {
                Files.delete(file);
            }
        }

        compare().expect(1);
        repository.write(Repository.LIBRARY, LIBRARY.formatted("", "int", 2));
        compare("--shard=2/2", "--json", folder.resolve("2.json")).expect(0);
        assertThat(cli.run("report", folder.resolve("1.json"), folder.resolve("2.json"), "--gate")
                        .expect(2)
                        .err())
                .contains("not shards of one run");
    }

    /** The library takes the name of a published one, so that a release of it exists. */
    @Test
    void benchmarksOfAPublishedReleaseRunTheCheckoutEvenAfterItsModuleMoved() throws Exception {
        String parser =
                "package joptsimple; public class OptionParser { int sum; public OptionParser() { for (int i = 0; i < %d; i++) sum += i; } }";
        repository.git("clean", "-fdq");
        repository.write(
                "pom.xml", pom("root", "1", "<packaging>pom</packaging><modules><module>core</module></modules>"));
        repository.write("core/pom.xml", pom("jopt-simple", "99-SNAPSHOT", ""));
        repository.write("core/src/main/java/joptsimple/OptionParser.java", parser.formatted(10));
        repository.write(
                "bench/pom.xml",
                pom(
                        "bench",
                        "1",
                        "<dependencies>" + dependency("net.sf.jopt-simple", "jopt-simple", "5.0.4")
                                + dependency("org.openjdk.jmh", "jmh-core", "1.37") + "</dependencies>"));
        repository.write(
                "bench/src/main/java/p/Bench.java",
                "package p; public class Bench { @org.openjdk.jmh.annotations.Benchmark public Object make() { return new joptsimple.OptionParser(); } }");
        repository.commit("First");
        repository.git("mv", "core", "engine");
        repository.write(
                "pom.xml", pom("root", "1", "<packaging>pom</packaging><modules><module>engine</module></modules>"));
        repository.write("engine/src/main/java/joptsimple/OptionParser.java", parser.formatted(100));

        assertThat(cli.run("compare", "--base=main", "--work-only").expect(1).out())
                .contains("OptionParser.java:1", "published release of this project");
    }

    /** The library does much more where it finds its optional dependency. On the base alone, that would hide the branch's slowdown. */
    @Test
    void aSiblingsOptionalDependencyReachesNeitherSide() throws Exception {
        String finding =
                "static int more = Lib.class.getResource(\"/org/opentest4j/ValueWrapper.class\") == null ? 1 : 100;";
        String library = LIBRARY.replace("n * %d", "n * more * %d");
        String modules = "<packaging>pom</packaging><modules><module>lib</module>%s</modules>";
        repository.git("clean", "-fdq");
        repository.write("pom.xml", pom("root", "1", modules.formatted("")));
        repository.write(
                "lib/pom.xml",
                pom(
                        "lib",
                        "1",
                        "<dependencies>"
                                + dependency("org.opentest4j", "opentest4j", "1.3.0")
                                        .replace("</version>", "</version><optional>true</optional>")
                                + "</dependencies>"));
        repository.write(Repository.LIBRARY, library.formatted(finding, "int", 1));
        String withoutBenchmarks = repository.commit("First");
        repository.write("pom.xml", pom("root", "1", modules.formatted("<module>bench</module>")));
        repository.write(
                "bench/pom.xml",
                pom(
                        "bench",
                        "1",
                        "<dependencies>" + dependency("net.sf.jopt-simple", "lib", "1")
                                + dependency("org.openjdk.jmh", "jmh-core", "1.37") + "</dependencies>"));
        repository.write("bench/src/main/java/p/Bench.java", BENCHMARK.formatted("10", ""));
        repository.commit("Second");
        repository.write(Repository.LIBRARY, library.formatted(finding, "int", 2));

        for (String base : List.of("main", withoutBenchmarks)) {
            Cli.Ended ended = cli.run("compare", "--base", base, "--work-only").expect(1);
            assertThat(ended.out() + ended.err()).contains("1 more work").doesNotContain("opentest4j.");
        }
    }

    @Test
    void eachSideReadsItsOwnDataFilesAndBothReadTheIgnoredOnes() throws Exception {
        repository.write(".gitignore", "downloads/");
        repository.write("downloads/factor", "2");
        repository.write("conf/rounds", "100");
        repository.write(
                Repository.LIBRARY, LIBRARY.replace("n * %d", "ROUNDS * %d").formatted("""
                static int read(String name) { try { return Integer.parseInt(java.nio.file.Files.readString(java.nio.file.Path.of(name))); } catch (java.io.IOException e) { throw new Error(e); } }
                static final int ROUNDS = read("conf/" + "ROUNDS".toLowerCase()) * read("downloads/factor");""", "int", 1));
        repository.commit("First");
        repository.write("conf/rounds", "1000");
        Map<Path, String> before = repository.fingerprint();

        assertThat(compare(JSON, "--directory=.")
                        .expect(1)
                        .json()
                        .at("/comparisons/0/work/ratio")
                        .asDouble())
                .isBetween(9.0, 10.0);
        assertThat(cli.run("compare", "--base=main", options, "--forks=1", BRIEF, NO_GATE, "--explain=none", JSON)
                        .json()
                        .at("/comparisons/0/unchanged")
                        .asBoolean(true))
                .isFalse();
        assertThat(repository.fingerprint()).isEqualTo(before);
    }
}
