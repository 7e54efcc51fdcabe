package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A project whose tests have only tiny inputs, and a change that costs nothing on those. */
class GrowIT extends EndToEnd {
    private static final String TAGS = """
        public class Tags {
            public static int count(String text) {
                int tags = 0;
                for (int at = 0; at < text.length(); at++) {
                    int end = at;
                    while (text.charAt(at) == '<' && end < text.length() && text.charAt(end) != '>') end++;
                    if (end == text.length()) %s;
                    tags += end > at ? 1 : 0;
                }
                return tags;
            }
            public static void save(String file) throws Exception { count(file); Files.writeString(Path.of(file), ""); }
        }""";

    @Test
    void theInputThatMakesItQuadraticIsFoundAndItsTestHoldsTheOldLaw() throws Exception {
        Cli.require(Cli.onPath("mvn"), "Maven");
        Repository repository = new Repository(cli);
        Path outside = Files.createDirectory(folder.resolve("outside"));
        repository.write("pom.xml", UnitTestsIT.POM);
        repository.write("src/main/java/p/Tags.java", UnitTestsIT.MAIN + TAGS.formatted("break"));
        repository.write("src/test/java/p/TagsTest.java", UnitTestsIT.TEST + """
            class TagsTest {
                @Test void counts() { assertEquals(1, Tags.count("one <b> two")); }
                @Test void saves() throws Exception { Tags.save("%s"); }
            }""".formatted(outside.resolve("f")));
        repository.commit("First");
        repository.write("src/main/java/p/Tags.java", UnitTestsIT.MAIN + TAGS.formatted("continue"));
        Path file = folder.resolve("r.json");
        Path page = folder.resolve("r.html");
        Cli.Ended ended = cli.run(
                        "compare",
                        "--base=main",
                        "--tests",
                        "--forks=3",
                        "--max-time=1s",
                        "--threshold=900%",
                        "--grow-tries=500",
                        "--json",
                        file,
                        "--html",
                        page)
                .expect(1);
        assertThat(ended.out())
                .containsIgnoringWhitespaces(
                        "count(\"<\".repeat(n)) was linear and is now quadratic, at Tags.java:",
                        "outside the temporary folder: TagsTest.saves");
        assertThat(outside.toFile().list()).containsExactly("f");
        assertThat(page).content().contains("\"work\":true");
        JsonNode growth = cli.run("report", file, JSON).expect(0).json().at("/findings/0/growth");
        assertThat(growth.get("oldExponent").asDouble()).isCloseTo(1, within(0.25));
        assertThat(growth.get("newExponent").asDouble()).isCloseTo(2, within(0.25));
        cli.run("report", file, "--gate").expect(1);

        Path pasted = Files.writeString(
                folder.resolve("Pasted.java"),
                UnitTestsIT.MAIN + "public class Pasted { @interface Test {} "
                        + growth.get("test").asText()
                        + " public static void main(String[] args) { new Pasted().staysFastOnALargeInput(); } }");
        Path classes = folder.resolve("pasted");
        assertThat(java.util.spi.ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "-proc:none",
                                "-d",
                                classes.toString(),
                                "-cp",
                                Cli.JAR.toString(),
                                pasted.toString(),
                                repository
                                        .root
                                        .resolve("src/main/java/p/Tags.java")
                                        .toString()))
                .isZero();
        Process test = new ProcessBuilder(Cli.JAVA, "-cp", Cli.path(Cli.JAR, classes), "p.Pasted")
                .redirectErrorStream(true)
                .start();
        assertThat(new String(test.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("AssertionError: 4 times the input takes 1");

        assertThat(cli.run("grow", "--grow-tries=100").expect(0).out())
                .containsIgnoringWhitespaces(
                        "count(\"<\".repeat(n)) is quadratic",
                        "In 1 place, work grows faster than the input.",
                        "100 tries");
        assertThat(cli.run("compare", "--base=main", "--grow=5s").expect(2).err())
                .contains("need --tests");
    }

    @Test
    void aBenchmarkWithASizeGetsTheSameJudgementFromItsCounts() throws Exception {
        String bench = """
        import dev.mark9.*;
        public class Pairs {
            @Param({"100", "200", "400", "800"}) int size;
            @Benchmark public int sum() { return Lib.sum(size); }
        }""";
        String lib =
                "public class Lib { static int sum(int n) { int s = 0; for (int i = 0; i < n; i++) for (int j = 0; j < %s; j++) s += j; return s; } }";
        Path older = cli.compile("old", bench, lib.formatted("1"));
        Path quadratic = cli.compile("quadratic", bench, lib.formatted("n"));
        Path linear = cli.compile("linear", bench, lib.formatted("9"));

        assertThat(cli.run("compare", older, quadratic, "--work-only").expect(1).out())
                .containsIgnoringWhitespaces("with size=n was linear and is now quadratic");
        assertThat(cli.run("compare", older, linear, "--work-only").expect(1).out())
                .doesNotContain("was linear");
    }
}
