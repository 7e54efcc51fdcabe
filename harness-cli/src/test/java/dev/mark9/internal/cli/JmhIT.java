package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mark9.internal.common.data.Confirmation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against the real JMH. */
class JmhIT extends EndToEnd {
    private static final String JMH =
            Cli.path(Cli.library("jmh-core"), Cli.library("jopt-simple"), Cli.library("commons-math3"));

    /** Every fixture logs itself; a state's number says which instance it is. */
    private static final String FIXTURES = """
            public class Fixtures extends Base {
                static final List<String> LOG = Collections.synchronizedList(new ArrayList<>());
                static { Runtime.getRuntime().addShutdownHook(new Thread(Fixtures::answer)); }
                static volatile boolean sorted;
                static void answer() {
                    if (sorted) Collections.sort(LOG);
                    try (var out = new java.io.FileWriter("answers", true)) { out.write(LOG + "\\n"); } catch (Exception e) { throw new Error(e); }
                }
                static void log(String word) { LOG.add(word); }

                @State(Scope.Thread) public static class Leaf {
                    int uses;
                    @Setup public void up() { log("leaf"); }
                    @TearDown public void down() { log("-leaf" + uses); }
                }
                @State(Scope.Benchmark) public static class Common {
                    @Param("7") int size;
                    @Setup public void zeta() { log("common.zeta"); }
                    @Setup public void alpha(BenchmarkParams params) {
                        log("common.alpha" + size + params.getParam("size") + params.getMode() + params.getThreads() + params.getOpsPerInvocation() + params.getTimeUnit());
                    }
                    @Setup(Level.Iteration) public void round(IterationParams params) { log("round" + params.getType() + params.getCount() + params.getBatchSize()); }
                    @TearDown(Level.Iteration) public void after() { log("-round"); }
                    @TearDown public void omega() { log("-common.omega"); }
                    @TearDown public void beta() { log("-common.beta"); }
                }
                @State(Scope.Thread) public static class Left {
                    @Setup public void up(Leaf leaf, Common common) { leaf.uses++; log("left"); }
                    @Setup(Level.Invocation) public void call() { log("left.call"); }
                    @TearDown(Level.Invocation) public void called() { log("-left.call"); }
                    @TearDown public void down() { log("-left"); }
                }
                public static class Right extends Left {
                    @Setup public void more(Leaf leaf) { leaf.uses += 10; log("right"); }
                }
                @State(Scope.Group) public static class Team {
                    final Set<String> seats = Collections.synchronizedSet(new TreeSet<>());
                    @TearDown public void down() { log("team" + seats.size()); }
                }
                @State(Scope.Thread) public static class Seat {
                    @Setup public void up(ThreadParams p) {
                        sorted = true;
                        log("seat" + List.of(p.getThreadIndex(), p.getThreadCount(), p.getGroupIndex(), p.getGroupCount(), p.getSubgroupIndex(), p.getSubgroupCount(),
                                p.getGroupThreadIndex(), p.getGroupThreadCount(), p.getSubgroupThreadIndex(), p.getSubgroupThreadCount()));
                    }
                }
                @Setup public void own() { log("own"); }
                @Setup @Override public void overridden() { log("override"); }
                @TearDown public void end() { log("-own"); }

                @Benchmark @OperationsPerInvocation(3) @Measurement(batchSize = 2) @Fork(jvmArgsAppend = "-Db=method")
                public void order(Left left, Right right, Blackhole sink) { sink.consume(left); log("run" + System.getProperty("a") + System.getProperty("b")); }
                @Benchmark @Threads(3) public void threads(Common common, Leaf leaf, Seat seat) { leaf.uses++; }
                @BenchmarkMode(Mode.SingleShotTime) @Fork(1) @Threads(4) public static class Grouped {
                    @Benchmark @Group("group") @GroupThreads(2) public void write(Team team, Seat seat) { team.seats.add(Thread.currentThread().getName()); }
                    @Benchmark @Group("group") public void read(Team team, Seat seat) { team.seats.add(Thread.currentThread().getName()); }
                }
            }""";

    private static final String BASE = """
            @State(Scope.Thread) @BenchmarkMode(Mode.SingleShotTime) @Warmup(iterations = 1) @Measurement(iterations = 2) @OutputTimeUnit(java.util.concurrent.TimeUnit.MICROSECONDS)
            @Fork(value = 1, jvmArgsPrepend = "-Da=class", jvmArgsAppend = "-Db=class")
            public abstract class Base {
                @Setup public void parent() { Fixtures.log("parent"); }
                @Setup public void overridden() {}
                @Benchmark public void inherited() { Fixtures.log("inherited"); }
            }""";

    private Path compile(String name, List<String> options, String... sources) throws IOException {
        return cli.compile(
                name,
                options,
                Arrays.stream(sources)
                        .map(source ->
                                "package p; import java.util.*; import org.openjdk.jmh.annotations.*; import org.openjdk.jmh.infra.*;"
                                        + source)
                        .toList());
    }

    private Cli.Ended jmh(Path classes, String... arguments) throws Exception {
        return cli.exec(Stream.concat(
                                Stream.of(
                                        Cli.JAVA,
                                        "-Djmh.ignoreLock=true",
                                        "-cp",
                                        Cli.path(classes, JMH),
                                        "org.openjdk.jmh.Main"),
                                Arrays.stream(arguments))
                        .toArray())
                .await()
                .expect(0);
    }

    private List<String> takeAnswers() throws IOException {
        List<String> answers =
                Files.readAllLines(folder.resolve("answers")).stream().sorted().toList();
        Files.delete(folder.resolve("answers"));
        return answers;
    }

    @Test
    void selfCheckingFixturesGiveTheSameAnswersUnderBoth() throws Exception {
        Path processed = compile(
                "processed",
                List.of("-cp", JMH, "-processorpath", Cli.path(Cli.library("jmh-generator-annprocess"), JMH)),
                FIXTURES,
                BASE);
        jmh(processed, "-rf", "json");
        List<String> expected = takeAnswers();
        assertThat(expected).hasSize(4);
        Path plain = compile("plain", List.of("-cp", JMH, "-proc:none"), FIXTURES, BASE);
        cli.run("run", plain, "--cp", JMH, "--jmh-iterations").expect(0);
        assertThat(takeAnswers()).isEqualTo(expected);
        cli.run("run", processed, "--cp", Cli.library("jmh-core-oldest"), "--jmh-iterations")
                .expect(0);
        assertThat(takeAnswers()).isEqualTo(expected);
        assertThat(cli.run("report", "jmh-result.json").expect(0).out()).contains("Method: jmh", "inherited", " µs");
    }

    @Test
    void jmhsSamplesAreListedAlikeAndAllRun() throws Exception {
        Path samples = Cli.library("jmh-samples");
        assertThat(cli.run("jmh", samples, "-l", "--cp", JMH).expect(0).out().lines())
                .containsExactlyInAnyOrderElementsOf(
                        jmh(samples, "-l").out().lines().skip(1).distinct().toList());
        // One sample has 55 combinations of parameters, and another needs a security manager.
        String left = Runtime.version().feature() == 17 ? "_27_" : "_27_|_33_";
        // One set-up makes 40 million objects, which takes G1 five times as long.
        String collector = "--jvm-arg=-XX:+UseSerialGC";
        assertThat(cli.run("run", samples, "--cp", JMH, SMOKE, JSON, "--exclude", left, collector)
                        .expect(0)
                        .json()
                        .get("results"))
                .hasSizeGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource({"jmh-core, --verbose", "jmh-core, --no-compiler-blackholes", "jmh-core-oldest, --verbose"})
    void jmhsBlackholeKeepsTheWorkAndControlIsReallySet(String version, String sink) throws Exception {
        Path classes = compile("classes", List.of("-cp", JMH, "-proc:none"), """
                @Fork(jvmArgs = "-DcompilerBlackholesEnabled=true") public class B {
                    @AuxCounters @State(Scope.Thread) public static class Aux { public int hits; public long doubled() { return 2L * hits; } }
                    @Benchmark public void array(Blackhole sink, Aux aux) { aux.hits++; sink.consume(new long[2]); }
                    @Benchmark public void spin(Control control) { while (!control.stopMeasurement) Thread.onSpinWait(); }
                }""");
        Cli.Ended ended = cli.run(
                        "run",
                        classes,
                        "--cp",
                        Cli.library(version),
                        sink,
                        "--max-time=1s",
                        "--forks=1",
                        "--timeout=20s",
                        JSON)
                .expect(0);
        assertThat(ended.result("array").get("bytesPerOp").asDouble()).isCloseTo(32, within(0.5));
        assertThat(ended.result("array").get("metrics"))
                .extracting(metric -> Math.round(100 * metric.get("perOp").asDouble()))
                .containsExactly(100L, 200L);
        assertThat(ended.err()).containsOnlyOnce("give way to adaptive");
    }

    @Test
    void aBatchThatIsGivenIsMadeAndTheAnnotationsForksSufficeForAVerdict() throws Exception {
        Path classes = compile("classes", List.of("-cp", JMH, "-proc:none"), """
                @BenchmarkMode(Mode.SingleShotTime) @Measurement(iterations = 2) @Fork(4) public class B {
                    @Benchmark public void nap() throws Exception { System.out.println("called"); Thread.sleep(1); }
                }""");
        Cli.Ended ended = cli.run("compare", classes, classes, "--jmh-iterations", "--calls=3", JSON);
        assertThat(ended.err().lines().filter("called"::equals)).hasSize(2 * 4 * 2 * 3);
        // Noise may look like a change that the pairs do not confirm, but the pairs are never too few to judge.
        assertThat(ended.json().at("/comparisons/0/reason").asText("absent")).isIn("", Confirmation.LACKING);
    }

    @Test
    void aCiScriptChangesByOneWord() throws Exception {
        Path classes = compile("classes", List.of("-cp", JMH, "-proc:none"), """
                @State(Scope.Benchmark) public class B {
                    @Param("1") int n;
                    @Setup(Level.Iteration) public void round() { System.out.println("round " + System.getProperty("x")); }
                    @Benchmark public void nap() throws Exception { Thread.sleep(n); }
                    @Benchmark public void other() {}
                    @Benchmark @Fork(jvm = "/other/java") public void elsewhere() {}
                }""");
        Cli.Ended ended = cli.run(
                        "jmh",
                        classes,
                        "p.B",
                        "-e",
                        "other,elsewhere",
                        "-f",
                        "2",
                        "-wi",
                        "1",
                        "-i",
                        "2",
                        "-w",
                        "50ms",
                        "-r=50ms",
                        "-t",
                        "1",
                        "-bm",
                        "avgt,sample",
                        "-tu",
                        "ms",
                        "-p",
                        "n=2",
                        "-jvmArgsAppend",
                        "-Dx=y -Xss1m",
                        "-foe",
                        "true",
                        "-prof",
                        "gc",
                        "-rf",
                        "json",
                        "-rff",
                        "out.json",
                        "--jmh-iterations")
                .expect(0);
        assertThat(ended.err().lines().filter("round y"::equals)).hasSize(2 * 2 * 3);
        JsonNode written =
                new ObjectMapper().readTree(folder.resolve("out.json").toFile());
        assertThat(written)
                .extracting(entry -> entry.get("mode").asText()
                        + entry.get("params")
                        + entry.at("/primaryMetric/scoreUnit").asText())
                .containsExactly("avgt{\"n\":\"2\"}ms/op", "sample{\"n\":\"2\"}ms/op");
        assertThat(written.at("/0/primaryMetric/score").asDouble()).isBetween(2.0, 2000.0);
        assertThat(cli.run("jmh", classes, "elsewhere").expect(3).out()).contains("/other/java, does not exist");
        assertThat(cli.run("jmh", classes, "-prof", "xperfasm").expect(2).err()).contains("xperfasm is not supported");
    }

    @Test
    void bulkWarmupRunsTheOthersFirstAndTheRestOfTheFlagsAreHonoured() throws Exception {
        Path library = compile(
                "library",
                List.of("-cp", JMH, "-proc:none"),
                "public class Hinted { @CompilerControl(CompilerControl.Mode.DONT_INLINE) public static void call() {} }");
        Path classes = compile("classes", List.of("-cp", Cli.path(JMH, library), "-proc:none"), """
         @State(Scope.Benchmark) @Threads(2) @BenchmarkMode(Mode.SingleShotTime) @Warmup(iterations = 0) @Measurement(iterations = 2) public class B {
             static final Set<String> RAN = Collections.synchronizedSet(new LinkedHashSet<>());
             static long collections() { return java.lang.management.ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(bean -> bean.getCollectionCount()).sum(); }
             @TearDown public void end() { System.out.println("ran " + RAN + (collections() >= 2 ? " collected" : "")); }
             @Benchmark public void one() { RAN.add("one"); Hinted.call(); }
             @Benchmark public void two() { RAN.add("two"); }
         }""");
        Cli.Ended ended = cli.run(
                        "jmh",
                        classes,
                        "--cp",
                        Cli.path(JMH, library),
                        "one",
                        "-f1",
                        "--jmh-iterations",
                        "-wf",
                        "1",
                        "-wm",
                        "BULK",
                        "-wmb",
                        "two",
                        "-gc",
                        "true",
                        "-si",
                        "0",
                        "-o",
                        "log.txt",
                        "-rf",
                        "scsv",
                        "--show-command")
                .expect(0);
        assertThat(ended.err().lines().filter("ran [two, one] collected"::equals))
                .hasSize(2);
        assertThat(ended.err()).contains("-si false has no effect", "dontinline,p.Hinted::call");
        assertThat(ended.out()).isEmpty();
        assertThat(folder.resolve("log.txt")).content().contains("one");
        assertThat(folder.resolve("jmh-result.scsv")).content().startsWith("Benchmark;Mode;");
        assertThat(cli.run("jmh", "-lprof", "-lrf").expect(0).out()).contains("perfasm", "latex");
    }
}
