package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ModesIT extends EndToEnd {
    @Test
    void threadsShareOnlyWhatIsSharedAndAreCountedByWallTime() throws Exception {
        Path classes = cli.compile("classes", """
                @Threads({1, 4}) class T {
                    @Shared static class Common {
                        final Set<Object> owners = java.util.concurrent.ConcurrentHashMap.newKeySet();
                        int rounds;
                        @Setup(Level.ROUND) void up() { if (rounds++ != 0) throw new Error("set up twice"); }
                        @TearDown(Level.ROUND) void down() { rounds--; }
                        @TearDown void end() { System.out.println("owners " + owners.size()); }
                    }
                    final Thread owner = Thread.currentThread();
                    @Counter long twice;
                    @Setup void join(Common common) { common.owners.add(this); System.out.println(getClass().getName()); }
                    @Setup(Level.CALL) void wait5() throws Exception { Thread.sleep(5); }
                    @Benchmark Object m(Common common) {
                        if (owner != Thread.currentThread() || common.rounds != 1) throw new Error("astray");
                        twice += 2;
                        return new byte[1024];
                    }
                }""");
        Cli.Ended ended = cli.run("run", classes, BRIEF, "--forks=1", JSON).expect(0);
        assertThat(ended.err())
                .containsOnlyOnce("owners 1")
                .containsOnlyOnce("owners 4")
                .contains("T$Mark9Padded", "wall time");
        JsonNode four = ended.json().at("/results/1");
        assertThat(four.at("/params/(threads)").asText()).isEqualTo("4");
        assertThat(four.at("/timeNs/value").asDouble()).isGreaterThan(4.9e6);
        assertThat(ended.json().findValues("perOp"))
                .isNotEmpty()
                .allSatisfy(perOp -> assertThat(perOp.asDouble()).isCloseTo(2, within(0.001)));
    }

    @Test
    void membersThatBlockOnEachOtherAreReleasedAndAThreadThatFailsOrHangsIsReported() throws Exception {
        Path classes = cli.compile("classes", """
                @Shared class G {
                    final java.util.concurrent.BlockingQueue<Integer> queue = new java.util.concurrent.SynchronousQueue<>();
                    @Benchmark @Group("pair") @Threads(2) void put() throws Exception { queue.put(1); }
                    @Benchmark @Group("pair") int take() throws Exception { return queue.take(); }
                    @Benchmark @Group("throwing") void fine() {}
                    @Benchmark @Group("throwing") void boom() { throw new IllegalStateException("planted"); }
                    @Benchmark @Group("stuck") void busy() {}
                    @Benchmark @Group("stuck") void never() throws Exception { queue.take(); }
                }""");
        Cli.Ended ended = cli.run("run", classes, BRIEF, "--forks=1", "--timeout=3s", JSON)
                .expect(3);
        assertThat(ended.result("pair").get("metrics"))
                .extracting(metric -> metric.get("name").asText() + metric.get("threads"))
                .containsExactly("put2", "take1");
        assertThat(ended.result("throwing").get("failure").toString()).contains("the benchmark threw", "G.boom");
        assertThat(ended.result("stuck").get("failure").toString()).contains("timed out", "G.never");
    }

    @Test
    void threadsThatQueueForALockDoNoMoreThanTheLockAllows() throws Exception {
        Path classes = cli.compile("classes", """
                @Shared @Threads(4) class L {
                    final java.util.concurrent.locks.Lock lock = new java.util.concurrent.locks.ReentrantLock(true);
                    @Benchmark void hold() throws Exception { lock.lock(); try { Thread.sleep(60); } finally { lock.unlock(); } }
                }""");
        // Each waits for the other three, so a call takes 240 ms.
        assertThat(cli.run("run", classes, BRIEF, "--forks=1", JSON)
                        .expect(0)
                        .result("hold")
                        .get("rawNs")
                        .asDouble())
                .isGreaterThan(180e6);
    }

    @Test
    void eachModeMeasuresWhatItSays() throws Exception {
        Path classes = cli.compile("classes", """
                class M {
                    static int calls;
                    int inRound;
                    @Benchmark @Measure(Mode.LATENCY) void rare(int i) throws Exception { if (i % 20 == 0) Thread.sleep(2); }
                    @Benchmark @Measure(Mode.LATENCY) void tiny() {}
                    @Benchmark @Measure(value = Mode.COLD_START, calls = 2) void cold() { System.out.println("call " + ++calls); }
                    @Benchmark @Measure(value = Mode.THROUGHPUT, unit = "min") void rate() throws Exception { Thread.sleep(1); }
                    static class Batch {
                        int made;
                        @Setup(Level.ROUND) void reset() { made = 0; }
                        @TearDown(Level.ROUND) void check() { if (made != 700) throw new Error("made " + made); }
                        @Benchmark @Measure(value = Mode.FIXED_WORK, calls = 700) @Threads({1, 2}) void fixed(int i) { if (i != made++) throw new Error("index"); }
                    }
                }""");
        Cli.Ended ended = cli.run("run", classes, BRIEF, "--forks=2", JSON, "--json=r.json")
                .expect(0);
        JsonNode rare = ended.result("rare");
        assertThat(rare.at("/latencyNs/p50").asDouble()).isLessThan(1e6);
        assertThat(rare.at("/latencyNs/p99").asDouble())
                .isBetween(1.99e6, rare.at("/latencyNs/max").asDouble());
        assertThat(rare.get("discards")).allMatch(count -> count.asInt() == 0);
        assertThat(ended.result("tiny").get("warnings").toString()).contains("timer-bound");
        assertThat(ended.err().lines().filter(line -> line.startsWith("call ")))
                .containsExactly("call 1", "call 2", "call 1", "call 2");
        assertThat(cli.run("report", "r.json").expect(0).out())
                .contains("p99.99", "ops/min", "cold time/op", "batch time/op");
    }
}
