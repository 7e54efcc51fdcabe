package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What is a benchmark's own, and what two forks must not share. Linux gives the signals. */
@EnabledOnOs(OS.LINUX)
class IsolationIT extends EndToEnd {
    @Test
    void sidesThatShareAnythingRunOneAtATime() throws Exception {
        Path classes = cli.compile("classes", """
                import java.nio.file.*; import java.nio.channels.*;
                class B {
                    static final String MINE = System.getProperty("side");
                    static void check(Path file) throws Exception { if (!Files.readString(file).equals(MINE)) System.out.println("mixed up"); }
                    static class Plain { final Path file = Path.of("data"); @Setup void up() throws Exception { Files.writeString(file, MINE); } }
                    static class Temporary { final Path file = Path.of(System.getProperty("java.io.tmpdir"), "data"); @Setup void up() throws Exception { Files.writeString(file, MINE); } }
                    static class Locked { FileLock lock; @Setup(Level.ROUND) void up() throws Exception { lock = new java.io.RandomAccessFile("store", "rw").getChannel().lock(); } }
                    static class Server { Object socket; @Setup void up() throws Exception { socket = new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress()); } }

                    static class Spinner { @Setup void up() { new Thread(() -> { while (true) Thread.onSpinWait(); }).start(); } }
                    @Benchmark void file(Plain state) throws Exception { check(state.file); }
                    @Benchmark void lock(Locked state) {}
                    @Benchmark void port(Server state) {}
                    @Benchmark void temporary(Temporary state) throws Exception { check(state.file); System.out.println("printing is harmless"); }
                    @Benchmark void spinner(Spinner state) throws Exception { Thread.sleep(1); }
                }""");
        Cli.Ended ended = cli.run(
                        "compare",
                        classes,
                        classes,
                        "--old-jvm-arg=-Dside=old",
                        "--new-jvm-arg=-Dside=new",
                        "--exclude=spinner",
                        SMOKE,
                        JSON)
                .expect(0);
        assertThat(ended.err()).doesNotContain("mixed up").contains("B.file: forks run one at a time");
        assertThat(ended.json().get("comparisons"))
                .extracting(row -> row.get("oneAtATime").asText().replaceAll("/\\S*|\\d+", "_"))
                .containsExactly(
                        "a fork writes to files or sockets that the other may use too",
                        "a fork keeps _ open for writing",
                        "a fork uses port _",
                        "");
        assertThat(cli.run("compare", classes, classes, "--include=spinner", "--max-time=3s", "--forks=1", NO_GATE)
                        .expect(0)
                        .out())
                .contains("goes on working between its turns");
        assertThat(cli.run("compare", classes, classes, "--include=port", "--one-at-a-time", SMOKE)
                        .expect(0)
                        .out())
                .contains("--one-at-a-time was given");
    }

    @Test
    void aFailureThatOnlyCompanyCausesIsNone() throws Exception {
        Path classes = cli.compile("classes", """
                class B {
                    @Setup void needsTheUsualFolder() { if (!System.getProperty("java.io.tmpdir").equals("/tmp")) throw new IllegalStateException("no data set"); }
                    @Benchmark void m() {}
                }""");
        assertThat(cli.run("compare", classes, classes, SMOKE).expect(0).out())
                .contains("ran one at a time", "IllegalStateException");
    }

    @Test
    void everyThreadsAllocationCounts() throws Exception {
        Path classes = cli.compile("classes", """
                import java.util.concurrent.*;
                class B {
                    static final ExecutorService POOL = Executors.newSingleThreadExecutor();
                    static volatile Object kept;
                    @Benchmark Object pooled() throws Exception { return POOL.submit(() -> new byte[100_000]).get(); }
                    @Benchmark void ended() throws Exception { Thread thread = new Thread(() -> kept = new byte[100_000]); thread.start(); thread.join(); }
                    @Benchmark @Threads(2) Object threaded() throws Exception { return pooled(); }
                }""");
        assertThat(cli.run("run", classes, BRIEF, "--forks=1", JSON)
                        .expect(0)
                        .json()
                        .get("results"))
                .hasSize(3)
                .allSatisfy(result ->
                        assertThat(result.get("bytesPerOp").asDouble()).isBetween(99_000.0, 103_000.0));
    }

    @Test
    void aStoppedForksGapIsNotChargedToItsCall() throws Exception {
        Path classes = cli.compile("classes", """
                class B {
                    @Benchmark @Measure(Mode.COLD_START) void m() throws Exception {
                        if (new java.io.File("stopped").createNewFile()) {
                            new ProcessBuilder("sh", "-c", "kill -STOP $PPID; sleep 1; kill -CONT $PPID").start().waitFor();
                        }
                        System.out.println("called");
                    }
                }""");
        Cli.Ended ended = cli.run("run", classes, "--forks=1", JSON).expect(0);
        assertThat(ended.err().lines().filter("called"::equals)).hasSizeGreaterThan(1);
        assertThat(ended.result("m").get("forks")).hasSize(1);
    }

    @Test
    void threadsAmongBusyProcessesAreWarnedOfAndNotCalledClean() throws Exception {
        Path classes = cli.compile(
                "classes", "class B { @Benchmark @Threads(Threads.CORES) void m() { Blackhole.consumeCpu(100); } }");
        List<Process> loops = new ArrayList<>();
        try {
            for (int i = 0; i < 2 * Runtime.getRuntime().availableProcessors(); i++) {
                loops.add(new ProcessBuilder("timeout", "120", "sh", "-c", "while :; do :; done").start());
            }
            assertThat(cli.run("run", classes, "--threads=cores,2", "--max-time=2s", "--forks=1", "--verbose")
                            .expect(0)
                            .out())
                    .contains("noisy-machine")
                    .containsPattern(" B +n/a +1\n");
        } finally {
            loops.forEach(Process::destroy);
        }
    }

    @Test
    void aDetachedProcessEndsAndAKilledRunsFolderIsSwept() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        cli.jvmArgs.add("-Djava.io.tmpdir=" + temporary);
        Path classes = cli.compile("classes", """
                class B {
                    @Benchmark void m() throws Exception {
                        new ProcessBuilder("sh", "-c", "setsid sleep 100 </dev/null >/dev/null 2>&1 & echo detached $!.").inheritIO().start().waitFor();
                        Thread.sleep(Integer.getInteger("nap", 0));
                    }
                }""");
        String detached = "(?<=detached )\\d+(?=\\.)";
        Cli.Started killed = cli.start("run", classes, SMOKE, "--jvm-arg=-Dnap=100000");
        Optional<ProcessHandle> orphan = ProcessHandle.of(Long.parseLong(killed.awaitError(detached)));
        killed.process().destroyForcibly().waitFor();
        orphan.ifPresent(Cli::awaitEnd);
        assertThat(temporary).isNotEmptyDirectory();
        ProcessHandle.of(Long.parseLong(Cli.find(
                                detached,
                                cli.run("run", classes, SMOKE).expect(0).err())
                        .orElseThrow()))
                .ifPresent(Cli::awaitEnd);
        assertThat(temporary).isEmptyDirectory();
    }
}
