package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Runs one set of sources under real JMH and under Mark9 with the same command line, and compares the cases, what each
 * fork's fixtures logged, and the counters. Mark9 measures adaptively here, as it does by default.
 */
class JmhDifferentialIT extends EndToEnd {
    private static final String JMH =
            Cli.path(Cli.library("jmh-core"), Cli.library("jopt-simple"), Cli.library("commons-math3"));

    private static final String LOG = """
            public class Log {
                static final List<String> WORDS = Collections.synchronizedList(new ArrayList<>());
                static { Runtime.getRuntime().addShutdownHook(new Thread(Log::save)); }
                static void save() { try (var out = new java.io.FileWriter("log", true)) { out.write("logged " + WORDS + "\\n"); } catch (Exception e) { throw new Error(e); } }
                public static void add(Object word) { WORDS.add(String.valueOf(word)); }
            }""";

    private static final String ITERATIONS = """
            @State(Scope.Thread) @BenchmarkMode(Mode.AverageTime) @Fork(1)
            @Warmup(iterations = 2, time = 1, timeUnit = TimeUnit.MILLISECONDS) @Measurement(iterations = 3, time = 1, timeUnit = TimeUnit.MILLISECONDS)
            public class Iterations {
                @State(Scope.Thread) @AuxCounters(AuxCounters.Type.EVENTS) public static class Events {
                    public long atTeardown; public Integer boxedField; int round;
                    public Long boxed() { return 7L; }
                    @Setup(Level.Iteration) public void up() { round++; }
                    @TearDown(Level.Iteration) public void down() { atTeardown = 1000 * round; boxedField++; }
                }
                int input;
                @Setup(Level.Iteration) public void up(IterationParams params) { Log.add(params.getType() + " " + ++input); }
                @TearDown(Level.Iteration) public void down() { Log.add("down"); }
                @TearDown public void end() { Log.add("end"); }
                @Benchmark public void oneCallEach(Events events) throws Exception { Log.add("call"); Thread.sleep(150); }
                @Benchmark @Warmup(iterations = 1, time = 150, timeUnit = TimeUnit.MILLISECONDS) @Measurement(iterations = 2, time = 300, timeUnit = TimeUnit.MILLISECONDS)
                public void ownInputEach(Events events) throws Exception { if (input == 3) Thread.sleep(40); }
            }""";

    private static final String CASES = """
            @BenchmarkMode(Mode.SingleShotTime) @Fork(1) @Warmup(iterations = 0, time = 10, timeUnit = TimeUnit.MILLISECONDS) @Measurement(iterations = 1, time = 10, timeUnit = TimeUnit.MILLISECONDS)
            public class Cases {
                @State(Scope.Benchmark) public static class Parent { @Param({"1", "2"}) public int size; }
                public static class Child extends Parent { @Param("3") public int size; @Setup public void up() { Log.add(size + " " + super.size); } }
                @State(Scope.Benchmark) public static class Other { @Param({"4", "5"}) public int size; }
                @Benchmark public void redeclared(Child child) {}
                @Benchmark public void twoStates(Other other, Parent parent) { Log.add(other.size + " " + parent.size); }
                @Benchmark @Group("modes") @BenchmarkMode(Mode.Throughput) public void first() {}
                @Benchmark @Group("modes") @BenchmarkMode(Mode.AverageTime) public void second() {}
                @Benchmark @BenchmarkMode(Mode.SampleTime) public void sampled() {}
                @Benchmark public void inherits() { Log.add(System.getProperty("parent")); }
                @Benchmark @Fork(value = 1, jvmArgs = {}) public void inheritsNothing() { Log.add(System.getProperty("parent")); }
                public static class Special extends Thread { Special(Runnable task) { super(task); } }
                public static class Pool extends ThreadPoolExecutor { public Pool(int size, String name) { super(size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Special::new); } }
                @Benchmark @Fork(value = 1, jvmArgs = {"-Djmh.executor=CUSTOM", "-Djmh.executor.class=p.Cases$Pool"}) public void custom() { Log.add(Thread.currentThread().getClass()); }
                @Benchmark @Threads(2) @Fork(value = 1, jvmArgs = "-Djmh.executor=FJP") public void forkJoin() { Log.add(Thread.currentThread().getClass()); }
            }""";

    private static final String FLAGS = """
            @State(Scope.Benchmark) @BenchmarkMode(Mode.SingleShotTime) public class Flags {
                @Param("1") int size;
                @Benchmark @Group("alone") public void member() { Log.add(size + System.getProperty("a") + System.getProperty("b")); }
            }""";

    private Path classes;

    /** What a harness did. */
    private record Observed(List<String> cases, List<String> logs, Map<String, Double> events, JsonNode file) {}

    @BeforeEach
    void compile() throws IOException {
        classes = cli.compile(
                "classes",
                List.of("-cp", JMH, "-processorpath", Cli.path(Cli.library("jmh-generator-annprocess"), JMH)),
                Stream.of(LOG, ITERATIONS, CASES, FLAGS)
                        .map(source ->
                                "package p; import java.util.*; import java.util.concurrent.*; import org.openjdk.jmh.annotations.*; import org.openjdk.jmh.infra.*;"
                                        + source)
                        .toList());
    }

    private Observed observe(List<?> launch, List<String> arguments) throws Exception {
        Files.deleteIfExists(folder.resolve("log"));
        cli.exec(Stream.of(
                                List.of(Cli.JAVA, "-Djmh.ignoreLock=true", "-Dparent=given"),
                                launch,
                                arguments,
                                List.of("-rf", "json"))
                        .flatMap(List::stream)
                        .toArray())
                .await()
                .expect(0);
        JsonNode file =
                new ObjectMapper().readTree(folder.resolve("jmh-result.json").toFile());
        Map<String, Double> events = new TreeMap<>();
        List<String> cases = new ArrayList<>();
        for (JsonNode entry : file) {
            List<Map.Entry<String, JsonNode>> secondaries = entry.get("secondaryMetrics")
                    .propertyStream()
                    .filter(each -> !each.getKey().startsWith("gc."))
                    .toList();
            cases.add(List.of(
                            entry.get("benchmark"),
                            entry.get("mode"),
                            entry.get("threads"),
                            entry.path("params"),
                            entry.at("/primaryMetric/scoreUnit"),
                            secondaries.stream().map(Map.Entry::getKey).sorted().toList())
                    .toString());
            secondaries.stream()
                    .filter(each -> each.getValue().get("scoreUnit").asText().equals("#"))
                    .forEach(each -> events.put(
                            entry.get("benchmark") + each.getKey(),
                            each.getValue().get("score").asDouble()));
        }
        return new Observed(
                cases.stream().sorted().toList(),
                Files.readAllLines(folder.resolve("log")).stream().sorted().toList(),
                events,
                file);
    }

    /** Mark9's, once it has been found to be JMH's. */
    private Observed agree(String... arguments) throws Exception {
        Observed jmh = observe(List.of("-cp", Cli.path(classes, JMH), "org.openjdk.jmh.Main"), List.of(arguments));
        Observed mark9 =
                observe(List.of("-jar", Cli.JAR, "jmh", classes, "--cp", JMH, "--forks=1", BRIEF), List.of(arguments));
        assertThat(mark9.cases()).isNotEmpty().isEqualTo(jmh.cases());
        assertThat(mark9.logs()).isNotEmpty().isEqualTo(jmh.logs());
        assertThat(mark9.events()).isEqualTo(jmh.events());
        return mark9;
    }

    @Test
    void iterationsHaveTheSameFixturesCallsAndCounters() throws Exception {
        Observed mark9 = agree("Iterations", "-tu", "ms");
        assertThat(mark9.events())
                .containsEntry("\"p.Iterations.oneCallEach\"atTeardown", 12_000.0)
                .hasSize(6);
        assertThat(mark9.file().at("/0/primaryMetric/score").asDouble()).isGreaterThan(140);
        // The mean of an iteration of 40 ms calls and one of empty calls, however many more calls the second has.
        assertThat(mark9.file().at("/1/primaryMetric/score").asDouble()).isGreaterThan(19);
    }

    @Test
    void annotationsGiveTheSameCasesThreadsAndArguments() throws Exception {
        assertThat(agree("Cases").cases()).hasSize(10);
    }

    @Test
    void flagsAreReadAlike() throws Exception {
        assertThat(agree("Flags", "-f1", "-psize=5", "-p", "unknown=1", "-tg", "2", "-jvmArgs", "-Da=\"x y\" -Db=z")
                        .logs())
                .containsExactly("logged [5x yz, 5x yz]");
    }
}
