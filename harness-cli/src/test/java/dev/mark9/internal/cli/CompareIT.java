package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompareIT extends EndToEnd {

    @Test
    void oneBenchmarkComparesTwoVersionsOfALibrary() throws Exception {
        String library = "public class Lib { public static void work() throws Exception { %s } }";
        Path older = cli.compile("old", library.formatted("Thread.sleep(1);"));
        Path newer = cli.compile("new", library.formatted("Thread.sleep(20);"));
        Path bench = cli.compile(
                "bench",
                List.of("-cp", Cli.path(Cli.JAR, older)),
                List.of("class B { @dev.mark9.Benchmark void m() throws Exception { Lib.work(); } }"));
        Cli.Ended ended = cli.run(
                        "compare",
                        bench,
                        bench,
                        "--old-cp",
                        older,
                        "--new-cp",
                        newer,
                        "--new-jvm-arg=-XX:+UseSerialGC",
                        SMOKE,
                        "--fail-on-inconclusive",
                        "--json=c.json")
                .expect(1);
        assertThat(ended.out())
                .startsWith("The two sides' environments differ")
                .contains("new [-XX:+UseSerialGC]", "Classes changed: Lib.");
        JsonNode results = cli.run("report", "c.json", JSON).json().get("results");
        assertThat(results).extracting(result -> result.get("variant").asText()).containsExactly("old", "new");
        assertThat(results.at("/1/rawNs").asDouble()).isGreaterThan(19e6);
    }

    @Test
    void addedRemovedAndFailedCasesAreListed() throws Exception {
        Path older = cli.compile("old", "class B { @Benchmark void gone() {} @Benchmark void breaks() {} }");
        Path newer = cli.compile(
                "new",
                "class B { @Benchmark void fresh() {} @Benchmark void breaks() { throw new Error(\"boom\"); } }");
        assertThat(cli.run("compare", older, newer, SMOKE).expect(3).out())
                .containsPattern("fresh +added")
                .containsPattern("gone +removed")
                .containsPattern("breaks +failed")
                .contains("B.breaks [new] failed: the benchmark threw java.lang.Error: boom");
        assertThat(cli.run("compare", older, newer, "--exclude=breaks")
                        .expect(2)
                        .err())
                .contains("no case in common");
    }

    @Test
    void laterForksStartFromAClassDataArchive() throws Exception {
        Path classes = cli.compile("classes", """
                class B {
                    @Benchmark void m() {}
                    @TearDown void tell() throws Exception {
                        // The JVM maps an archive only if it accepts it.
                        if (java.nio.file.Files.readString(java.nio.file.Path.of("/proc/self/maps")).matches("(?s).*/mark9-[^/]*/\\\\d+.jsa.*")) System.out.println("mapped");
                    }
                }""");
        assertThat(cli.run("compare", classes, classes, BRIEF, "--forks=6", NO_GATE)
                        .expect(0)
                        .err())
                .contains("mapped");
    }

    @Test
    void jobsNeedACoreEach() throws Exception {
        Path classes = cli.compile("classes", "class B { @Benchmark void a() {} @Benchmark void b() {} }");
        assertThat(cli.run("compare", classes, classes, "--jobs=1000").expect(2).err())
                .contains("--jobs");
    }

    @Test
    void aSlowMemberOfAGroupIsJudgedThoughTheTotalHardlyMoves() throws Exception {
        Path classes = cli.compile("classes", """
                class B {
                    @Benchmark @Group("g") void fast() { Blackhole.consumeCpu(100); }
                    @Benchmark @Group("g") void slow() throws Exception { Thread.sleep(Integer.getInteger("ms", 1)); }
                }""");
        JsonNode member = cli.run("compare", classes, classes, BRIEF, "--forks=3", "--new-jvm-arg=-Dms=30", JSON)
                .json()
                .at("/comparisons/2");
        assertThat(member.at("/params/(member)").asText()).isEqualTo("slow");
        assertThat(member.at("/ratio/value").asDouble()).isGreaterThan(3);
    }
}
