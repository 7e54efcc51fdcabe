package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Memory kept, start-up and answers, against values that were worked out by hand for compressed references. */
class EffectsIT extends EndToEnd {
    private static final String KEEPING = """
        class B {
            static final List<Object> LOG = new ArrayList<>();
            final long[] state = new long[1000];
            final Object[] last = new Object[1];
            @Benchmark Object result() { new StringBuilder(100).append(1); return new int[100]; }
            @Benchmark void leak() { LOG.add(new long[2]); }
            @Benchmark void bounded() { last[0] = new long[2]; }
            @Benchmark Object direct() { return java.nio.ByteBuffer.allocateDirect(1000); }
        }""";

    private static final String ANSWERING = """
        class B {
            Map<String, List<Integer>> of(Map<String, List<Integer>> map, int last) { map.put("b", List.of(3)); map.put("a", List.of(1, last)); return map; }
            @Benchmark Object otherMap() { return of(new %s<>(), 2); }
            @Benchmark void wrong(Blackhole sink) { sink.consume(of(new HashMap<>(), %2$d)); }
            @Benchmark long clock() { return System.nanoTime() + %2$d; }
            @Benchmark Object larger() { return new ArrayList<>(100 * %2$d); }
            final long unrelated = System.nanoTime();
            static class Own { final transient int value = Integer.valueOf(%2$d); public String toString() { return "" + value; } }
            @Benchmark Object hidden() { return new Own(); }
            static class Lazy { Object none = %2$d > 2 ? List.of() : null; }
            @Benchmark Object lazy() { return new Lazy(); }
        }""";

    /** Its initialiser takes so many milliseconds, and does work to match. */
    static final String STARTING = """
        public class Table {
            static long sum;
            static {
                for (int i = 0; i < 20_000 * %1$d; i++) sum += i;
                try { Thread.sleep(%1$d); } catch (InterruptedException e) { }
            }
            public static long get() { return sum; }
            public static void main(String[] words) { System.exit(words[0].equals("a b") ? 0 : 1); }
        }""";

    @Test
    void whatStaysAliveIsMeasuredAndALeakIsNamedByItsField() throws Exception {
        Cli.Ended ended = cli.run("count", cli.compile("classes", KEEPING), "--jvm-arg=-Xmx256m", JSON)
                .expect(0);
        JsonNode result = ended.result("result").get("work");
        assertThat(result.get("retainedBytes").asDouble()).isEqualTo(16 + 400);
        assertThat(result.at("/retained/lines/0/line").asInt()).isEqualTo(5);
        assertThat(result.at("/state/bytes").asDouble()).isEqualTo(24 + 16 + 8000 + 24);
        assertThat(ended.result("direct").at("/work/retained/directBytes").asDouble())
                .isEqualTo(1000);
        assertThat(ended.result("leak").at("/work/leak/field").asText()).isEqualTo("B.LOG");
        assertThat(ended.json().findValues("leak"))
                .filteredOn(JsonNode::isObject)
                .hasSize(1);
    }

    @Test
    void answersAreComparedByValueAndMoreMemoryFailsOnlyUnderItsThreshold() throws Exception {
        cli.run(
                        "compare",
                        cli.compile("old", ANSWERING.formatted("HashMap", 2)),
                        cli.compile("new", ANSWERING.formatted("TreeMap", 7)),
                        "--work-only",
                        "--work-threshold=1000%",
                        "--retained-threshold=50%",
                        "--json=result.json")
                .expect(1);
        Cli.Ended stored = cli.run("report", "result.json", "--gate", JSON).expect(1);
        assertThat(stored.err()).contains("B.larger keeps more memory").doesNotContain("B.wrong");
        assertThat(stored.json().get("comparisons"))
                .extracting(each -> each.get("benchmark").asText() + " "
                        + each.get("answers").asText())
                .containsExactlyInAnyOrder(
                        "B.hidden different",
                        "B.lazy unknown",
                        "B.otherMap same",
                        "B.wrong different",
                        "B.clock unknown",
                        "B.larger same");
        assertThat(cli.run("report", "result.json", "--verbose").out())
                .contains(
                        "(different answer)",
                        "at [\"a\"][1], is 7 instead of 2",
                        "B.java:6 in larger: 2,000 B more of Object[]");
    }

    @Test
    void aSlowerInitialiserIsTimedFromAColdStartAndNamed() throws Exception {
        String caller = "class B { @Benchmark long get() { return Table.get(); } }";
        Cli.Ended ended = cli.run(
                        "compare",
                        cli.compile("old", STARTING.formatted(1), caller),
                        cli.compile("new", STARTING.formatted(400), caller),
                        BRIEF,
                        "--forks=3",
                        "--report-only=get$",
                        "--threshold=50%",
                        "--explain=none",
                        JSON)
                .expect(0);
        JsonNode cold = ended.json().at("/comparisons/1");
        assertThat(cold.at("/params/(mode)").asText()).isEqualTo("start-up");
        assertThat(cold.at("/withGcNs").asDouble()).isGreaterThan(4e8);
        assertThat(cold.at("/work/lines/0/method").asText()).isEqualTo("Table.<clinit>");
        assertThat(cold.at("/work/lines/0/line").asInt()).isEqualTo(4);
    }

    @Test
    void aMainMethodIsCountedAndTimedFromItsLaunch() throws Exception {
        Path classes = cli.compile("classes", STARTING.formatted(100));
        JsonNode counted = cli.run("count", classes, "--main=Table", "--main-arg=a b", JSON)
                .expect(0)
                .result("main");
        // Ten bytecodes in each pass of the loop.
        assertThat(counted.at("/work/startup/bytecodes").asDouble()).isCloseTo(10 * 2e6, within(1e4));
        assertThat(counted.at("/work/startup/exact").asBoolean()).isTrue();
        assertThat(cli.run("run", classes, "--main=Table", "--main-arg=a b", "--forks=1", JSON)
                        .expect(0)
                        .result("main")
                        .get("withGcNs")
                        .asDouble())
                .isGreaterThan(1e8);
        assertThat(cli.run("run", classes, "--main=Table", "--main-arg=c", "--forks=1")
                        .expect(3)
                        .out())
                .contains("Table ended with exit status 1");
        assertThat(cli.run("run", classes, "--main=Absent").expect(2).err())
                .contains("Absent is not on the class path");
    }

    @Test
    void aDirtyJvmHasRunTheOtherBenchmarksAndItsMegamorphicCallIsNamed() throws Exception {
        Path classes = cli.compile("classes", """
        class B {
            interface Shape { int area(); }
            static int total(Shape[] all) { int sum = 0; for (Shape shape : all) sum += shape.area(); return sum; }
                    static Shape[] many(Shape shape) { return Collections.nCopies(1000, shape).toArray(Shape[]::new); }
                    Shape[] a = many(() -> 1), b = many(() -> 2), c = many(() -> 3), d = many(() -> 4);
            @Benchmark int a() { return total(a); }
            @Benchmark int b() { return total(b); }
            @Benchmark int c() { return total(c); }
            @Benchmark int d() { return total(d); }
        }""");
        JsonNode results = cli.run(
                        "run", classes, "--include=B.a", "--dirty=benchmarks", "--forks=1", "--max-time=1s", JSON)
                .expect(0)
                .json()
                .get("results");
        assertThat(results).extracting(each -> each.get("variant").asText()).containsExactly("clean", "dirty");
        assertThat(results.get(1).findValuesAsText("message"))
                .anyMatch(message -> message.contains("Shape.area at B.java:3"));
    }

    @Test
    void unitTestsOfOneCallEachAreEnoughToDirtyAJvm() throws Exception {
        Cli.require(Cli.onPath("mvn"), "Maven");
        Repository repository = new Repository(cli);
        repository.write(
                "pom.xml",
                UnitTestsIT.POM.replace(
                        "<dependencies>",
                        "<dependencies><dependency><groupId>org.openjdk.jmh</groupId><artifactId>jmh-core</artifactId><version>1.37</version></dependency>"));
        repository.write("src/main/java/p/Lib.java", """
            package p;
            public class Lib { static int sum(int n, java.util.function.IntSupplier each) { int sum = 0; while (n-- > 0) sum += each.getAsInt(); return sum; } }""");
        repository.write("src/test/java/p/LibTest.java", UnitTestsIT.TEST + """
            class LibTest { @Test void three() { Lib.sum(1, () -> 1); Lib.sum(1, () -> 2); Lib.sum(1, () -> 3); } }""");
        repository.write("src/test/java/p/B.java", """
            package p; import org.openjdk.jmh.annotations.*;
            @State(Scope.Thread) public class B { java.util.function.IntSupplier four = () -> 4; @Benchmark public int sum() { return Lib.sum(1000, four); } }""");
        repository.commit("First");

        assertThat(cli.run("run", "--dirty=tests", "--forks=1", "--max-time=1s")
                        .expect(0)
                        .out())
                .containsIgnoringWhitespaces("IntSupplier.getAsInt at Lib.java:2");
    }

    @Test
    void unitTestsAloneShowASlowerInitialiser() throws Exception {
        Cli.require(Cli.onPath("mvn"), "Maven");
        Repository repository = new Repository(cli);
        repository.write("pom.xml", UnitTestsIT.POM);
        repository.write("src/main/java/Table.java", STARTING.formatted(1));
        repository.write(
                "src/test/java/TableTest.java",
                "class TableTest { @org.junit.jupiter.api.Test void gets() { Table.get(); } }");
        repository.commit("First");
        repository.write("src/main/java/Table.java", STARTING.formatted(400));
        assertThat(cli.run("compare", "--tests", "--grow=0s", "--explain=none")
                        .expect(1)
                        .out())
                .contains("TableTest.gets (start-up)", "Table.java:4");
    }
}
