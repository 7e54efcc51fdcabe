package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InterruptionIT extends EndToEnd {
    /** Its third fork waits in a loop without safepoints for as long as the file "hold" exists. */
    private static final String HOLDING = """
            @JvmArgs("-XX:+UseSerialGC") class B {
                @Setup void count() throws Exception {
                    int fork = 1;
                    while (!new java.io.File("fork" + fork).createNewFile()) fork++;
                    if (fork == 3 && new java.io.File("hold").exists()) {
                        long sum = 0;
                        for (int i = 0; i < 20_000; i++) sum += spin(10);
                        System.out.println("holding " + ProcessHandle.current().pid() + ".");
                        while (sum != 42) sum += spin(Integer.MAX_VALUE);
                    }
                }
                static long spin(int n) { long x = 1; for (int i = 0; i < n; i++) for (int j = 0; j < 1000; j++) x = x * x + j; return x; }
                @Benchmark int m() { return %d; }
            }""";

    private static final String HELD = "(?<=holding )\\d+(?=\\.)";

    private Cli.Started hold(Object... arguments) throws Exception {
        Files.createFile(folder.resolve("hold"));
        return cli.start(Stream.concat(
                        Stream.of("run", cli.compile("classes", HOLDING.formatted(1)), BRIEF, "--forks=4"),
                        Stream.of(arguments))
                .toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM", "KILL"})
    void nothingIsLeftRunningAndTheRunCanBeReadAndResumed(String signal) throws Exception {
        Cli.Started started = hold("--json=r.json");
        ProcessHandle fork =
                ProcessHandle.of(Long.parseLong(started.awaitError(HELD))).orElseThrow();
        // A process that was started in the background ignores Ctrl-C, and so do its children.
        boolean ignored = signal.equals("INT")
                && cli.exec("sh", "-c", "kill -INT $$").await().status() == 0;
        cli.exec(
                        "sh",
                        "-c",
                        "kill -" + (ignored ? "TERM" : signal) + " "
                                + started.process().pid())
                .await()
                .expect(0);
        assertThat(started.await().status()).isGreaterThan(128);
        Cli.awaitEnd(fork);
        JsonNode partial = cli.run("report", "r.json", JSON).expect(0).json();
        assertThat(List.of(
                        partial.get("complete").asBoolean(),
                        partial.at("/results/0/forks").size()))
                .containsExactly(false, 2);

        if (signal.equals("KILL")) {
            resume(partial);
        }
    }

    /** A journal is the same however its run ended. */
    private void resume(JsonNode partial) throws Exception {
        assertThat(cli.run("run", "classes", BRIEF, "--forks=5", "--json=r.json", "--resume")
                        .expect(2)
                        .err())
                .contains("other options", "--forks=4");
        cli.compile("classes", HOLDING.formatted(2));
        assertThat(cli.run("run", "classes", BRIEF, "--forks=4", "--json=r.json", "--resume")
                        .expect(2)
                        .err())
                .contains("the classes have changed");
        cli.compile("classes", HOLDING.formatted(1));
        JsonNode whole = cli.run("run", "classes", BRIEF, "--forks=4", "--json=r.json", "--resume", JSON)
                .expect(0)
                .json();
        assertThat(whole.at("/results/0/forks")).hasSize(4).containsAll(partial.at("/results/0/forks"));
        assertThat(folder.toFile().list()).contains("fork5").doesNotContain("fork6", "r.json.journal");
    }

    @Test
    void twoRunsQueueAndADeadHolderDoesNotBlock() throws Exception {
        Cli.Started first = hold();
        first.awaitError(HELD);
        assertThat(Files.getPosixFilePermissions(folder.resolve("lock"))).contains(PosixFilePermission.OTHERS_WRITE);
        assertThat(cli.run("run", "classes", SMOKE, "--lock-wait=100ms")
                        .expect(2)
                        .err())
                .contains("still has this machine");
        cli.run("run", "classes", SMOKE, "--no-lock").expect(0);
        Cli.Started second = cli.start("run", "classes", SMOKE);
        second.awaitError("Waiting for another Mark9 run");
        first.process().destroyForcibly();
        second.await().expect(0);
    }

    @Test
    void anUnwritableOutputIsRefusedBeforeMeasuring() throws Exception {
        Path classes = cli.compile("classes", "class B { @Benchmark void m() { System.out.println(\"measured\"); } }");
        Files.createFile(folder.resolve("file"));
        for (String output : List.of("--json=file/r.json", "--json=..", "--output=file/r.txt")) {
            assertThat(cli.run("run", classes, output).expect(2).err())
                    .contains("Cannot write")
                    .doesNotContain("measured");
        }
    }

    @Test
    void whenTheFileCannotBeWrittenWholeTheTableIsPrintedAndTheOldOneIsIntact() throws Exception {
        Path classes = cli.compile("classes", "class B { @Benchmark void m() {} }");
        Path old = Files.writeString(folder.resolve("r.json"), "old");
        // A limit on the size of files fails a write just as a full disk does.
        Cli.Ended ended = cli.exec(
                        "sh",
                        "-c",
                        "ulimit -f 400; exec \"$@\"",
                        "sh",
                        Cli.JAVA,
                        "-jar",
                        Cli.JAR,
                        "run",
                        classes,
                        "--max-time=2s",
                        "--forks=2",
                        "--warmup=1500ms",
                        "--keep-samples",
                        "--json=r.json")
                .await()
                .expect(2);
        assertThat(ended.out()).contains("time/op");
        assertThat(ended.err()).contains("Cannot write r.json").doesNotContain("\tat ");
        assertThat(old).hasContent("old");
    }
}
