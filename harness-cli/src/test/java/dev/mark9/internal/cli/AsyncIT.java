package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Futures, virtual threads, and latency at a fixed rate. */
class AsyncIT extends EndToEnd {
    @Test
    void anAwaitedOperationEndsWithItsFuture() throws Exception {
        Path classes = cli.compile("classes", """
                import java.util.concurrent.*;
                class B {
                    static CompletableFuture<Integer> later() { return new CompletableFuture<Integer>().completeOnTimeout(1, 200, TimeUnit.MILLISECONDS); }
                    @Benchmark @Await CompletionStage<Integer> stage() { return later().minimalCompletionStage(); }
                    @Benchmark Future<Integer> failing() { return later().thenApply(one -> one / 0); }
                    @Benchmark Future<Integer> never() { return new CompletableFuture<>(); }
                }""");
        assertThat(cli.run("run", classes, SMOKE, JSON)
                        .expect(0)
                        .result("stage")
                        .get("rawNs")
                        .asDouble())
                .isGreaterThan(190e6);
        Cli.Ended awaited = cli.run("run", classes, SMOKE, JSON, "--await", "--timeout=3s", "--exclude=stage")
                .expect(3);
        assertThat(awaited.result("failing").at("/failure/cause").asText()).contains("ArithmeticException");
        assertThat(awaited.result("never").at("/failure/cause").asText()).contains("timed out");
        Path other =
                cli.compile("other", "class B { @Benchmark @Await java.util.Optional<String> m() { return null; } }");
        assertThat(cli.run("list", other).expect(2).err()).contains("returns no future");
    }

    @Test
    void aStallShowsInEveryCallThatWasDueBehindIt() throws Exception {
        String source = """
                class B {
                    long last = System.nanoTime();
                    @Benchmark void stalling() throws Exception { if (System.nanoTime() - last > 1e9) { last = System.nanoTime(); Thread.sleep(100); } }
                    @Benchmark void slow() throws Exception { Thread.sleep(2); }
                }""";
        Path classes = cli.compile("classes", source);
        Cli.Ended ended = cli.run("run", classes, "--mode=latency", "--rate=1000/s", "--forks=1", JSON)
                .expect(0);
        // Noise can only add to a latency. Calls that follow one another would give a p99 of microseconds.
        assertThat(ended.result("stalling").at("/latencyNs/p99").asDouble()).isGreaterThan(75e6);
        assertThat(ended.result("slow").findValuesAsText("id"))
                .contains("overloaded")
                .doesNotContain("no-steady-state");

        Files.writeString(folder.resolve("r.json"), ended.out());
        assertThat(cli.run("compare", "r.json", "r.json", "--percentile=99.9", JSON)
                        .expect(0)
                        .json()
                        .at("/comparisons/1/params/(member)")
                        .asText())
                .isEqualTo("p99.9");
        assertThat(cli.run("compare", "r.json", "r.json", "--percentile=99", "--format=csv")
                        .expect(0)
                        .out())
                .contains("param:(member)", ",p99,");
        assertThat(cli.run("compare", "r.json", "r.json", "--percentile=99", "--threshold-for=p99=25%", JSON)
                        .json()
                        .at("/comparisons/1/threshold")
                        .asDouble())
                .isEqualTo(0.25);
    }

    @Test
    void callsAtAFixedRateDoNotWaitForEarlierFutures() throws Exception {
        Path classes = cli.compile("classes", """
                import java.util.concurrent.*;
                class B {
                    final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
                    long most;
                    final Set<Future<?>> open = new HashSet<>();
                    <T extends Future<?>> T note(T future) { open.removeIf(Future::isDone); open.add(future); most = Math.max(most, open.size()); return future; }
                    @Benchmark Future<?> stage() { return note(new CompletableFuture<Integer>().completeOnTimeout(1, 50, TimeUnit.MILLISECONDS)); }
                    @Benchmark Future<?> plain() { return note(timer.schedule(() -> 1, 50, TimeUnit.MILLISECONDS)); }
                    @TearDown void end() { timer.shutdown(); if (most < 3) throw new AssertionError(most + " in flight"); }
                }""");

        Cli.Ended ended = cli.run("run", classes, "--mode=latency", "--await", "--rate=200/s", "--forks=1", JSON)
                .expect(0);

        // Noise can only add to a latency.
        assertThat(ended.result("stage").at("/latencyNs/p50").asDouble()).isGreaterThan(49e6);
        assertThat(ended.result("plain").at("/latencyNs/p50").asDouble()).isGreaterThan(49e6);
    }

    @Test
    void aLowRateStillWarmsUpAtFullSpeed() throws Exception {
        Path classes = cli.compile("classes", """
                class B {
                    long calls;
                    @Benchmark void m() { calls++; }
                    @TearDown void end() { if (calls < 1000) throw new AssertionError(calls + " calls"); }
                }""");
        assertThat(cli.run("run", classes, "--mode=latency", "--rate=2/s", "--forks=1", JSON)
                        .expect(0)
                        .result("m")
                        .has("latencyNs"))
                .isTrue();
    }

    @Test
    void thousandsOfVirtualThreadsRunAndPinningIsNamed() throws Exception {
        Path classes = cli.compile("classes", """
                class B {
                    static class Blocking { static { java.util.concurrent.locks.LockSupport.parkNanos(1_000_000); } }
                    @Benchmark @Threads(value = 2000, virtual = true) void free() throws Exception {
                        if (!Thread.currentThread().toString().startsWith("Virtual")) throw new Error();
                        Thread.sleep(10);
                    }
                    @Benchmark Object pinned() throws Exception {
                        return java.lang.invoke.MethodHandles.lookup().defineHiddenClass(B.class.getResourceAsStream("B$Blocking.class").readAllBytes(), true);
                    }
                }""");
        Cli.Ended ended = cli.run(
                        "run", classes, "--jvm", Cli.newerJdk(), "--virtual-threads", "--forks=1", BRIEF, JSON)
                .expect(0);
        assertThat(ended.result("free").findValuesAsText("id")).doesNotContain("pinned");
        assertThat(ended.result("pinned").findValuesAsText("id")).contains("pinned");
    }
}
