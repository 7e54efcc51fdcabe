package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A Maven project that has only unit tests, of JUnit 4 and 5. */
class UnitTestsIT extends EndToEnd {
    static final String POM = """
            <project><modelVersion>4.0.0</modelVersion><groupId>p</groupId><artifactId>p</artifactId><version>1</version>
            <properties><maven.compiler.release>17</maven.compiler.release></properties>
            <dependencies>
              <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-params</artifactId><version>5.14.5</version><scope>test</scope></dependency>
              <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
            </dependencies>
            <build><plugins>
              <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
              <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.6</version><configuration>
                <excludedGroups>slow</excludedGroups><systemPropertyVariables><size>1000</size></systemPropertyVariables>
              </configuration></plugin>
            </plugins></build></project>""";

    static final String MAIN = "package p; import java.nio.file.*;\n";
    static final String TEST =
            MAIN + "import static org.junit.jupiter.api.Assertions.*; import org.junit.jupiter.api.*;\n";

    private static final String LIBRARY = MAIN + """
            public class Lib {
                private static int[] table;
                public static int sum(int n) {
                    int sum = 0;
                    for (int i = 0; i < n * %1$d; i++) sum += i %% 1;
                    return sum;
                }
                public static int ten() { int sum = 0; for (int i = 0; i < 10; i++) sum += i; return sum; }
                public static int call(java.util.function.IntSupplier back) { return back.getAsInt(); }
                public static int lazy() { if (table == null) table = java.util.stream.IntStream.range(0, 9999).toArray(); return table[0]; }
                public static void refuse() { throw new IllegalStateException(); }
                public static void nap() throws Exception { Thread.sleep(%1$dL * %1$d); for (int i = 0; i < 9999 * %1$d; i++) table = table; }
                public static int untested() { return %1$d; }
                %2$s
            }""";

    private static final String TESTS = TEST + """
            @TestMethodOrder(MethodOrderer.MethodName.class)
            class LibTest {
                static String busy() { return java.util.Collections.nCopies(999, 1).toString(); }
                @Test void big() { assertEquals(0, Lib.sum(Integer.getInteger("size"))); }
                @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {100, 200}) void several(int n) { Lib.sum(n); }
                @Test void ownLoops() throws Exception { busy(); assertEquals(45, Lib.ten()); Files.writeString(Path.of("written"), Files.readString(Path.of("pom.xml"))); }
                @Test void callback() { Lib.call(() -> busy().length()); }
                @Test void thrown() { assertThrows(IllegalStateException.class, Lib::refuse); busy(); }
                @Test void lazy() { Lib.lazy(); }
                @Test void nap() throws Exception { Lib.nap(); }
                static int turn;
                @Test void varying() { Lib.sum(++turn * turn * 100); }
                @Test void aRunaway() { new Thread(() -> { while (true) Lib.ten(); }).start(); fail("too slow"); }
                @Test void fails() { fail("always"); }
                @Test void exits() { System.exit(7); }
                @Test @Tag("slow") void tagged() { Lib.sum(1); }
                %s
            }""";

    private Repository repository;

    @BeforeEach
    void makeRepository() throws Exception {
        Cli.require(Cli.onPath("mvn"), "Maven");
        repository = new Repository(cli);
        repository.write("pom.xml", POM);
        repository.write(
                "src/test/java/p/OldTest.java",
                "package p; public class OldTest { @org.junit.Test public void four() { Lib.sum(50); } }");
        write(1, "", "");
        repository.commit("First");
    }

    private void write(int factor, String moreCode, String moreTests) throws Exception {
        repository.write("src/main/java/p/Lib.java", LIBRARY.formatted(factor, moreCode));
        repository.write("src/test/java/p/LibTest.java", TESTS.formatted(moreTests));
    }

    private static JsonNode of(JsonNode entries, String test) {
        return entries.valueStream()
                .filter(each -> each.get("benchmark").asText().endsWith("." + test))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void findingsAreByCauseAndOnlyLikeIsComparedWithLike() throws Exception {
        assertThat(cli.run("compare", "--base=main").expect(2).err()).contains("has no benchmarks", "--tests");
        write(
                20,
                "public static int fresh() { return 1; }",
                "@Test void added() { Lib.fresh(); Lib.lazy(); } @Test void names() { New made = new New(); Lib.call(() -> made.hashCode()); }");
        repository.write("src/main/java/p/New.java", "package p; class New {}");
        Map<Path, String> before = repository.fingerprint();
        Path file = folder.resolve("r.json");

        Cli.Ended counted = cli.run("compare", "--base=main", "--tests", "--work-only", "--json", file)
                .expect(1);

        JsonNode result = cli.run("report", file, JSON).expect(0).json();
        JsonNode comparisons = result.get("comparisons");
        assertThat(result.get("findings"))
                .extracting(each -> each.get("method").asText() + ":" + each.get("line") + " in " + each.get("tests"))
                .containsExactlyInAnyOrder("p.Lib.sum:6 in 3", "p.Lib.nap:13 in 1");
        assertThat(of(comparisons, "lazy").get("unchanged").asBoolean()).isTrue();

        assertThat(of(comparisons, "four").at("/work/verdict").asText()).isEqualTo("more");
        assertThat(of(comparisons, "varying").at("/work/verdict").asText()).isEqualTo("inconclusive");
        assertThat(comparisons.findValuesAsText("benchmark")).doesNotContain("p.LibTest.tagged");
        assertThat(counted.out())
                .contains(
                        "LibTest.big shows it best",
                        "LibTest.added: on the old side it threw java.lang.NoSuchMethodError",
                        "LibTest.names: on the old side it threw java.lang.NoClassDefFoundError",
                        "--include '^p\\.LibTest\\.big$'")
                .containsIgnoringWhitespaces(
                        "tests ran 2 of the 5 changed methods. Not run: Lib.fresh, Lib.untested, New.<init>.",
                        "so nothing is known of what they run: LibTest.aRunaway, LibTest.exits, LibTest.fails.");
        assertThat(repository.fingerprint()).isEqualTo(before);
        assertThat(cli.run("report", file, "--format=markdown").expect(0).out())
                .startsWith("**Regression: 2 large findings");

        Cli.Ended timed = cli.run(
                        "compare",
                        "--base=main",
                        "--tests",
                        "--include=nap",
                        "--forks=3",
                        "--max-time=1s",
                        "--explain=none",
                        "--grow=0s",
                        JSON)
                .expect(1);
        assertThat(of(timed.json().get("comparisons"), "nap").get("verdict").asText())
                .isEqualTo("slower");
        Cli.Ended counts = cli.run("count", "--tests", "--include=ownLoops|callback|thrown", JSON)
                .expect(0);
        // iconst istore iconst istore, 11 x (iload bipush if), 10 x (iload iload iadd istore iinc goto), iload ireturn
        assertThat(counts.result("ownLoops").at("/work/bytecodes").asDouble()).isEqualTo(4 + 11 * 3 + 10 * 6 + 2);
        assertThat(counts.result("callback").at("/work/bytecodes").asDouble()).isEqualTo(3);
        assertThat(counts.result("thrown").at("/work/bytecodes").asDouble()).isLessThan(200);
        assertThat(cli.run("run", "--tests", "--include=four", SMOKE).expect(0).out())
                .contains("four");

        String slow = repository.commit("Slower");
        assertThat(cli.run("bisect", "HEAD~1", "HEAD", "--tests", "--include=big")
                        .expect(0)
                        .out())
                .contains("First commit with more work: " + slow);
    }

    @Test
    void workIsFoundWhereverTheBuildAndTheFrameworkPutIt() throws Exception {
        repository.write("pom.xml", POM.replace("</configuration></plugin>", """
 </configuration><executions><execution><id>keyed</id><goals><goal>test</goal></goals><configuration>
 <includes><include>**/*Check.java</include></includes><reuseForks>false</reuseForks><environmentVariables><SIZE>999</SIZE></environmentVariables>
 </configuration></execution></executions></plugin>"""));
        repository.write("src/main/java/p/Store.java", MAIN + """
 public interface Store { int find();
     java.util.Map<Integer, Integer> KNOWN = new java.util.HashMap<>();
     static int cached() { return KNOWN.computeIfAbsent(999, Lib::sum); } }""");
        repository.write(
                "src/test/java/p/AloneCheck.java",
                TEST
                        + "class AloneCheck { @Test void first() { assertNull(System.setProperty(\"taken\", \"yes\")); Lib.sum(999); } }");
        repository.write("src/test/java/p/KindsCheck.java", TEST + """
 @TestMethodOrder(MethodOrderer.MethodName.class)
 class KindsCheck {
     static int size;
     static boolean ready;
     @BeforeAll static void all() { size = Integer.parseInt(System.getenv("SIZE")); Lib.sum(size); }
     static int deep(Object held) { return deep(new Object()) + held.hashCode(); }
     @Test void aOverflow() { ready = true; assertThrows(StackOverflowError.class, () -> Lib.call(() -> deep(this))); }
     @Test void once() { assertNull(System.setProperty("taken", "yes")); Lib.sum(size); }
     @Test void ordered() { assertTrue(ready); Lib.sum(size); }
     @Test void memoised() { Store.cached(); }
     @TestFactory java.util.List<DynamicTest> dynamic() { return java.util.List.of(DynamicTest.dynamicTest("one", () -> Lib.sum(size))); }
     @Nested class Inner { int sum = Lib.sum(size); @Test void field() { assertEquals(0, sum); } }
 }""");
        repository.commit("More");
        write(20, "", "");
        JsonNode comparisons = cli.run("compare", "--base=main", "--tests", "--work-only", "--include=Check", JSON)
                .expect(1)
                .json()
                .get("comparisons");
        assertThat(List.of("first", "(setup)", "once", "ordered", "memoised", "dynamic", "field"))
                .allSatisfy(test -> {
                    assertThat(of(comparisons, test).at("/work/verdict").asText())
                            .isEqualTo("more");
                    assertThat(of(comparisons, test).at("/work/ratio").asDouble())
                            .isBetween(15.0, 20.0);
                });
    }

    @Test
    void aPomThatLeavesSurefiresVersionToMavenHasItsJupiterTestsRun() throws Exception {
        repository.write("pom.xml", POM.replace("<version>3.5.6</version>", ""));

        assertThat(cli.run("list", "--tests").expect(0).out()).contains("LibTest.big");
    }

    @Test
    void aTestThatHangsOnTheNewSideIsNoPass() throws Exception {
        write(999_999, "", "");

        Cli.Ended ended = cli.run(
                        "compare", "--base=main", "--tests", "--include=nap|ownLoops", "--timeout=3s", "--work-only")
                .expect(3);

        assertThat(ended.out()).contains("p.LibTest.nap [new] failed: it timed out", "1 not compared");
        assertThat(cli.run("compare", "--base=main", "--tests", "--shard=1/2")
                        .expect(2)
                        .err())
                .contains("--shard cannot be used with --tests");
    }

    @Test
    void aTestThatJUnitCannotLeaveOutIsNotRestartedForEver() throws Exception {
        repository.write("src/test/java/p/Spinning.java", """
                package p;
                public class Spinning extends junit.framework.TestCase {
                    public void testSpins() { new Thread(() -> { while (true) Lib.ten(); }).start(); }
                    public void testSums() { Lib.sum(1); }
                }""");
        repository.write("src/test/java/p/AllTests.java", """
                package p;
                import junit.framework.*;
                public class AllTests { public static Test suite() { TestSuite all = new TestSuite(); all.addTestSuite(Spinning.class); return all; } }""");
        write(2, "", "");

        assertThat(cli.run("compare", "--base=main", "--tests", "--include=Spinning")
                        .expect(3)
                        .err())
                .contains("JUnit cannot leave that test out");
    }
}
