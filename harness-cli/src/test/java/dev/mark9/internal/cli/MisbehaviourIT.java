package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MisbehaviourIT extends EndToEnd {
    @Test
    void aMisbehavingBenchmarkFailsAlone() throws Exception {
        Path classes = cli.compile("classes", """
                @JvmArgs({"-Xmx32m", "-XX:-CreateCoredumpOnCrash"}) class Bad {
                    static class Made { Made() { throw new Error("in new"); } @Benchmark void constructor() {} }
                    static class Loaded { static int n = Integer.parseInt("in static"); @Benchmark void initialiser() {} }
                    static class Up { @Setup void up() { throw new Error("in up"); } @Benchmark void setUp() {} }
                    static class Down { @TearDown void down() { throw new Error("in down"); } @Benchmark void tearDown() {} }
                    static List<long[]> kept = new ArrayList<>();
                    @Benchmark void body() { System.out.println("last words"); throw new IllegalStateException("in body"); }
                    @Benchmark void exits() { System.exit(0); }
                    @Benchmark void halts() { Runtime.getRuntime().halt(0); }
                    @Benchmark void memory() { while (true) kept.add(new long[100]); }
                    @Benchmark int stack() { return stack() + 1; }
                    @Benchmark void crashes() throws Exception {
                        var field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
                        field.setAccessible(true);
                        field.getType().getMethod("putAddress", long.class, long.class).invoke(field.get(null), 0L, 0L);
                    }
                    @Benchmark void killed() throws Exception { new ProcessBuilder("sh", "-c", "kill -9 " + ProcessHandle.current().pid()).start().waitFor(); Thread.sleep(9999); }
                    @Benchmark void fine() {}
                }""");
        Cli.Ended ended = cli.run("run", classes, SMOKE, JSON).expect(3);
        Map<String, List<String>> expected = Map.ofEntries(
                Map.entry("constructor", List.of("making Bad$Made threw", "Bad$Made.<init>")),
                Map.entry("initialiser", List.of("in static", "Bad$Loaded.<clinit>")),
                Map.entry("setUp", List.of("set-up up threw", "Bad$Up.up")),
                Map.entry("tearDown", List.of("teardown down threw", "Bad$Down.down")),
                Map.entry("body", List.of("in body", "Bad.body", "last words")),
                Map.entry("exits", List.of("exit status 0", "System.exit")),
                Map.entry("halts", List.of("exit status 0", "Runtime.halt")),
                Map.entry("memory", List.of("OutOfMemoryError")),
                Map.entry("stack", List.of("StackOverflowError", "Bad.stack")),
                Map.entry("crashes", List.of("crashed", "SIGSEGV")),
                Map.entry("killed", List.of("killed from outside")));
        for (Map.Entry<String, List<String>> failure : expected.entrySet()) {
            assertThat(ended.result(failure.getKey()).path("failure").toString())
                    .contains(failure.getValue())
                    .doesNotContain("dev.mark9.internal.fork.worker.state.Invoker.time(");
        }
        assertThat(ended.result("fine").get("status").asText()).isEqualTo("ok");
    }

    @Test
    void aHangEndsWithAThreadDumpAndALongCallShowsMeanwhile() throws Exception {
        Path classes = cli.compile("classes", """
                class Stuck {
                    @Benchmark void loops() { while (true) {} }
                    @Benchmark void deadlocks() throws Exception {
                        Thread other = new Thread(() -> { synchronized (this) { notify(); } }, "other");
                        synchronized (this) { other.start(); other.join(); }
                    }
                    @Benchmark @JvmArgs("-XX:+UseSerialGC") long counts() {
                        long sum = 0;
                        for (int n = 1000; ; n = Math.max(n, n * 2)) sum += spin(n);
                    }
                    static long spin(int n) { long x = 1; for (int i = 0; i < n; i++) for (int j = 0; j < 1000; j++) x = x * x + j; return x; }
                }""");
        Cli.Ended ended = cli.run("run", classes, SMOKE, JSON, "--timeout=2s").expect(3);
        assertThat(ended.result("loops").get("failure").toString()).contains("the benchmark timed out", "Stuck.loops");
        assertThat(ended.result("deadlocks").get("failure").toString()).contains("BLOCKED", "held by \\\"main\\\"");
        assertThat(ended.result("counts").get("failure").toString()).contains("timed out");
        assertThat(ended.err()).contains("has been running for");
    }

    @Test
    void anUntidyBenchmarkStillWorks() throws Exception {
        Path classes = cli.compile("classes", """
                class Untidy {
                    static void forever() { while (true) java.util.concurrent.locks.LockSupport.park(); }
                    @Benchmark void floods() { System.out.println("x".repeat(10_000)); }
                    @Benchmark void closes() { System.out.close(); System.err.close(); }
                    @Benchmark int reads() throws Exception { return System.in.read(); }
                    @Benchmark void interrupts() { Thread.currentThread().interrupt(); }
                    @Benchmark @Threads(2) void interruptsTogether() { Thread.currentThread().interrupt(); }
                    @Benchmark void localises() { Locale.setDefault(Locale.forLanguageTag("tr-TR")); }
                    static class Litter {
                        @Setup void leave() throws Exception {
                            new Thread(Untidy::forever).start();
                            Runtime.getRuntime().addShutdownHook(new Thread(Untidy::forever));
                            System.out.println("child " + new ProcessBuilder("sleep", "600").inheritIO().start().pid() + ".");
                        }
                        @Benchmark void litters() {}
                    }
                }""");
        cli.environment.put("JAVA_TOOL_OPTIONS", "-Dnoted=true");
        Cli.Ended ended = cli.run(
                        "run",
                        classes,
                        BRIEF,
                        "--forks=1",
                        JSON,
                        "--jvm-arg=-Xlog:gc*,class+load",
                        "--jvm-arg=-XX:+PrintCompilation")
                .expect(0);
        assertThat(ended.json().get("results")).hasSize(7);
        ProcessHandle.of(Long.parseLong(
                        Cli.find("(?<=child )\\d+(?=\\.)", ended.err()).orElseThrow()))
                .ifPresent(Cli::awaitEnd);
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:+UseSerialGC, Serial",
        "-XX:+UseParallelGC, Parallel",
        "-XX:+UseG1GC, G1",
        "-XX:+UseZGC, ZGC",
        "-XX:+UseShenandoahGC, Shenandoah",
        "-XX:+UnlockExperimentalVMOptions -XX:+UseEpsilonGC, Epsilon",
        "-Xint -XX:+UseG1GC, G1",
        "--enable-preview -XX:+UseG1GC, G1"
    })
    void everyCollectorAndModeGivesAFigure(String flags, String collector) throws Exception {
        Path classes = cli.compile(
                "classes", "class B { @Benchmark Object m() { Blackhole.consumeCpu(1000); return new byte[16]; } }");
        Cli.Ended ended = cli.run(Stream.concat(
                                Stream.of("run", classes, BRIEF, "--forks=1", JSON),
                                Stream.of(flags.split(" ", -1)).map(flag -> "--jvm-arg=" + flag))
                        .toArray())
                .expect(0);
        assertThat(ended.json().at("/environment/collector").asText()).isEqualTo(collector);
        assertThat(ended.result("m").get("bytesPerOp").asDouble()).isCloseTo(32, within(1.0));
    }

    @Test
    void aForkMayHaveANewerJvmThanItsParentButNotAnOlderOneThanItsClasses() throws Exception {
        Path newer = Cli.newerJdk();
        Files.writeString(
                folder.resolve("B.java"),
                "class B { @dev.mark9.Benchmark int m() { return java.util.List.of(1).getFirst(); } }");
        cli.exec(newer.resolve("bin/javac"), "-cp", Cli.JAR, "-d", "classes", "B.java")
                .await()
                .expect(0);
        assertThat(cli.run("run", "classes", BRIEF, "--forks=1", JSON, "--jvm", newer)
                        .expect(0)
                        .json()
                        .at("/environment/javaVersion")
                        .asText())
                .startsWith("25");
        if (Runtime.version().feature() < 25) {
            assertThat(cli.run("run", "classes").expect(2).err()).contains("compiled for Java 25", "--jvm");
        }
    }
}
