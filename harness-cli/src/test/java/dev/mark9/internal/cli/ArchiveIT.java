package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mark9.internal.fork.worker.monitor.SystemFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A new user's first commands, on source files, from the unpacked archive. They run as on a system that has no /proc and no shell. */
class ArchiveIT extends EndToEnd {
    private static final String RIVALS = """
        import dev.mark9.*;
        class Nap {
            @Benchmark int brief() { return 1; }
            @Benchmark int lengthy() throws Exception { Thread.sleep(1); return 2; }
        }""";

    @Test
    void theMainCommandsWorkOnAPlainSystem() throws Exception {
        cli.environment.putAll(Map.of(
                SystemFiles.PLAIN,
                "true",
                "JAVA_HOME",
                System.getProperty("java.home"),
                "PATH",
                Cli.path(Path.of(Cli.JAVA).getParent(), System.getenv("PATH"))));
        assertThat(cli.exec("sh", Manual.ROOT.resolve(".ci/archive"), Cli.JAR.resolveSibling("mark9-bin.zip"))
                        .await()
                        .expect(0)
                        .out())
                .contains("Regression: 1 slower");
    }

    @Test
    void forksThatMayShareAFileTakeTheSafeWayWhereThatCannotBeSeen() throws Exception {
        cli.environment.put(SystemFiles.PLAIN, "true");
        String source = """
        class B {
            @Benchmark int computes() { return %1$d; }
            @Benchmark void writes() throws Exception { java.nio.file.Files.writeString(java.nio.file.Path.of("shared"), "%1$d"); }
        }""";
        JsonNode run = cli.run(
                        "compare",
                        cli.compile("old", source.formatted(1)),
                        cli.compile("new", source.formatted(2)),
                        BRIEF,
                        "--forks=1",
                        NO_GATE,
                        "--explain=none",
                        JSON)
                .expect(0)
                .json();
        assertThat(run.get("comparisons"))
                .extracting(each -> each.get("oneAtATime").asText().isEmpty())
                .containsExactly(true, false);
        assertThat(run.findValues("unobserved"))
                .as("the heap's new pages stand in for page faults")
                .isNotEmpty()
                .allSatisfy(causes ->
                        assertThat(causes.toString()).contains("preempted").doesNotContain("page-faults"));
    }

    @Test
    void rivalsAreRankedAndAWinnerWithAnotherAnswerIsNotBare() throws Exception {
        assertThat(cli.run("run", Files.writeString(folder.resolve("Nap.java"), RIVALS), BRIEF, "--forks=3")
                        .expect(0)
                        .out())
                .contains(
                        "fastest (different answer)",
                        "× the time",
                        "Its answer is not that of lengthy: the first value is 1 instead of 2.");
    }

    @Test
    void aMatrixHasEachSetOfFlagsOnEachJvm() throws Exception {
        JsonNode results = cli.run(
                        "run",
                        Files.writeString(folder.resolve("Nap.java"), RIVALS),
                        "--include=brief",
                        SMOKE,
                        "--jvm",
                        Cli.JAVA,
                        "--jvm",
                        Cli.newerJdk(),
                        "--jvm-flags=-XX:+UseSerialGC -Xmx64m",
                        "--jvm-flags=-XX:+UseParallelGC",
                        JSON)
                .expect(0)
                .json();
        assertThat(results.get("results"))
                .extracting(each -> each.get("variant").asText())
                .hasSize(4)
                .doesNotHaveDuplicates();
        assertThat(results.get("comparisons")).hasSize(3);
    }

    @Test
    void aSourceFileGetsItsLibrariesAndItsFaultsAreNamed() throws Exception {
        Cli.require(Cli.onPath("mvn"), "Maven");
        Path file = folder.resolve("Any name.java");
        Files.writeString(file, """
        \uFEFF//DEPS org.apache.commons:commons-math3:3.6.1
        public class Gcd { @org.openjdk.jmh.annotations.Benchmark public int gcd() { return org.apache.commons.math3.util.ArithmeticUtils.gcd(4, 6); } }""");
        assertThat(cli.run("list", file).expect(0).out()).contains("Gcd.gcd");
        Files.writeString(file, "class B {\n int m() { return absent; } }");
        assertThat(cli.run("run", file).expect(2).err()).contains("Any name.java:2: cannot find symbol");
        Files.writeString(file, "//DEPS https://example.com/a.jar\nclass B {}");
        assertThat(cli.run("run", file).expect(2).err()).contains("group:artifact:version");
    }
}
