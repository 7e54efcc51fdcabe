package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counting in real forks, against counts that were worked out by hand from the bytecode. */
class CountIT extends EndToEnd {
    private static final String KNOWN = """
            class B {
                static class Late { static final int[] TABLE = new int[5000]; static int get() { return 1; } }
                final java.util.concurrent.atomic.AtomicInteger atomic = new java.util.concurrent.atomic.AtomicInteger();
                final RuntimeException failure = new RuntimeException();
                int[] from = new int[1000], to = new int[1000], none;
                int n = 10, calls, late;
                // iconst istore iconst istore, 11 x (iload aload getfield if), 10 x (iload iload iadd istore iinc goto), iload ireturn
                @Benchmark int loop() { int sum = 0; for (int i = 0; i < n; i++) sum += i; return sum; }
                // aload getfield iconst aload getfield iconst sipush invoke return, and 1000 elements
                @Benchmark void copy() { System.arraycopy(from, 0, to, 0, 1000); }
                // An array of 24 bytes, an object of 16, an int[4] of 32
                @Benchmark Object make() { return new Object[] {new Object(), new int[4]}; }
                @Benchmark int lock() { synchronized (this) { return atomic.incrementAndGet(); } }
                @Benchmark int fail() {
                    try { try { throw failure; } finally { calls++; } } catch (RuntimeException e) { }
                    try { return none.length; } catch (NullPointerException e) { return 0; }
                }
                @Benchmark Object rare() { return ++calls % 1000 == 0 ? new Object() : null; }
                @Benchmark int loadsLate() { return ++late == 500 ? Late.get() : 0; }
                @Benchmark int random() { int sum = 0; for (int i = new Random().nextInt(1000); i > 0; i--) sum += i; return sum; }
                @Benchmark long clock() { return System.nanoTime(); }
                @Benchmark long nativeCode() { var sum = new java.util.zip.CRC32(); sum.update(7); return sum.getValue(); }
            }""";

    private static final String HELPED = """
            class H {
                int n = 10;
                @Setup(Level.CALL) void prepare() { new ArrayList<>(Collections.nCopies(500, 1)).toString(); }
                @Benchmark int fixture() { return n; }
            }""";

    private static final String THREADS = """
            class T {
                final java.util.concurrent.ExecutorService pool = java.util.concurrent.Executors.newSingleThreadExecutor();
                @Benchmark int elsewhere() throws Exception { return pool.submit(() -> { int sum = 0; for (int i = 0; i < 100_000; i++) sum += i; return sum; }).get(); }
                @TearDown void end() { pool.shutdown(); }
            }""";

    private static final String LIBRARY = """
            class Lib {
                static String pad(String text) {%s
                    StringBuilder out = new StringBuilder();
                    for (int i = 0; i < 30; i++)
                        out.append(text);
                    %s
                    return out.toString();
                }
            }""";

    private static final String CALLER =
            "class B { String text = \"x\"; @Benchmark String pad() { return Lib.pad(text); } }";

    private Path side(String name, String first, String extra) throws Exception {
        return cli.compile(name, LIBRARY.formatted(first, extra), CALLER);
    }

    private Path older() throws Exception {
        return side("old", "", "");
    }

    /** Two blank lines move all the others, and line 8 is new. */
    private Path newer() throws Exception {
        return side("new", "\n\n", "for (int i = 0; i < 3; i++) out.append(i);");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void countsAreThoseWorkedOutByHand(boolean newerJdk) throws Exception {
        Cli.Ended ended = cli.run(
                        "count",
                        cli.compile("classes", KNOWN, HELPED, THREADS),
                        "--jvm",
                        newerJdk ? Cli.newerJdk() : Cli.JAVA,
                        JSON)
                .expect(0);

        assertThat(ended.result("loop").at("/work/bytecodes").asDouble()).isEqualTo(4 + 11 * 4 + 10 * 6 + 2);
        assertThat(ended.result("copy").at("/work/bytecodes").asDouble()).isEqualTo(9 + 1000);
        assertThat(ended.result("make").at("/work/objects").asDouble()).isEqualTo(3);
        assertThat(ended.result("make").at("/work/bytes").asDouble()).isEqualTo(24 + 16 + 32);
        assertThat(ended.result("lock").at("/work/locks").asDouble()).isEqualTo(2);
        assertThat(ended.result("fail").at("/work/exceptions").asDouble()).isEqualTo(2);
        assertThat(ended.result("rare").at("/work/objects").asDouble()).isEqualTo(0.001);
        assertThat(ended.result("loadsLate").at("/work/objects").asDouble()).isZero();
        assertThat(ended.result("fixture").at("/work/bytecodes").asDouble()).isEqualTo(3);
        for (String method : List.of("loop", "copy", "make", "lock", "fail", "rare", "loadsLate", "fixture")) {
            assertThat(ended.result(method).at("/work/exact").asBoolean())
                    .as(method)
                    .isTrue();
        }
        assertThat(ended.result("clock").at("/work/exact").asBoolean()).isFalse();
        JsonNode random = ended.result("random").get("work");
        assertThat(random.get("exact").asBoolean()).isFalse();
        assertThat(random.at("/interval/low").asDouble())
                .isLessThan(random.at("/interval/high").asDouble());
        assertThat(ended.result("nativeCode").at("/work/leftOut/0").asText())
                .contains("native", "java.util.zip.CRC32.update");
        assertThat(ended.result("elsewhere").at("/work/bytecodes").asDouble()).isCloseTo(900_000, within(20_000.0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void identityHashesAreTheSameInEveryRunWhateverElseTakesSome(boolean newerJdk) throws Exception {
        Path classes = cli.compile("classes", """
            class B {
                final Set<Object> few = new HashSet<>();
                @Setup void takeSome() { for (int i = Integer.getInteger("taken"); i > 0; i--) new int[0].hashCode(); }
                @Benchmark int hashed() { few.clear(); for (int i = 0; i < 10; i++) few.add(new Object()); return few.size(); }
            }""");
        List<JsonNode> works = new ArrayList<>();
        for (String taken : List.of("0", "3")) {
            works.add(cli.run(
                            "count",
                            classes,
                            "--jvm-arg=-Dtaken=" + taken,
                            "--jvm",
                            newerJdk ? Cli.newerJdk() : Cli.JAVA,
                            JSON)
                    .expect(0)
                    .result("hashed")
                    .get("work"));
        }

        assertThat(works.get(0).get("exact").asBoolean()).isFalse();
        assertThat(works.get(1).get("forks")).isEqualTo(works.get(0).get("forks"));
    }

    @Test
    void textBeyondLatin1CanBeHashedOnTheNewerJdk() throws Exception {
        Path classes = cli.compile(
                "classes",
                "class B { char[] text = {0x20AC, '5'}; @Benchmark int m() { return new String(text).hashCode(); } }");
        Cli.Ended ended =
                cli.run("count", classes, "--jvm", Cli.newerJdk(), JSON).expect(0);

        assertThat(ended.result("m").at("/work/exact").asBoolean()).isTrue();
    }

    @Test
    void aMethodTooLongForCountersIsNamedAndFailsNothing() throws Exception {
        Path classes = cli.compile(
                "classes",
                "class B { int n; @Benchmark int m() { " + "n = Math.abs(n); ".repeat(5500) + "return n; } }");

        assertThat(cli.run("count", classes).expect(0).out()).contains("too long to take counters: B.m");
    }

    @Test
    void moreWorkFailsWithItsLineAndMovedCodeDoesNot() throws Exception {
        Path older = older();
        Cli.Ended more = cli.run("compare", older, newer(), "--work-only", "--work-threshold=1%", "--json=more.json")
                .expect(1);
        JsonNode comparison =
                cli.run("report", "more.json", "--gate", JSON).expect(1).json().at("/comparisons/0");

        assertThat(more.out())
                .contains("Lib.java:8 in pad: 0 to 3 calls of StringBuilder.append", "Regression: 1 more work")
                .doesNotContain("slower");
        assertThat(comparison.get("verdict").asText()).isEqualTo("inconclusive");
        assertThat(comparison.at("/work/verdict").asText()).isEqualTo("more");
        assertThat(comparison.at("/work/lines/0/method").asText()).isEqualTo("Lib.pad");
        assertThat(comparison.at("/work/lines/0/line").asInt()).isEqualTo(8);
        assertThat(cli.run("report", "more.json", "--format=csv").expect(0).out())
                .contains("work_verdict", ",more,");
        assertThat(cli.run("compare", older, side("moved", "\n\n", ""), "--work-only", "--measure-all")
                        .expect(0)
                        .out())
                .contains("No more work: 1 same work");
    }

    @Test
    void aTimedComparisonShowsTheWorkAndFailsByItOnlyIfAsked() throws Exception {
        Path older = older();
        Path newer = newer();
        Cli.Ended shown = cli.run("compare", older, newer, BRIEF, "--forks=4", "--threshold=1000%", JSON)
                .expect(0);

        assertThat(shown.json().at("/comparisons/0/work/verdict").asText()).isEqualTo("more");
        assertThat(shown.json().at("/results/1/work/bytecodes").asDouble())
                .isGreaterThan(shown.json().at("/results/0/work/bytecodes").asDouble());
        assertThat(cli.run("compare", older, newer, BRIEF, "--forks=1", "--threshold=1000%", "--work-threshold=1%")
                        .expect(1)
                        .err())
                .contains("B.pad does more work");
    }

    @Test
    void storedCountsServeAsABaselineAndAsAHistory() throws Exception {
        Files.createDirectory(cli.folder.resolve("runs"));
        Path newer = newer();
        cli.run("count", older(), "--json=runs/1.json").expect(0);
        cli.run("count", newer, "--json=runs/2.json").expect(0);

        assertThat(cli.run("compare", "runs/1.json", newer, "--work-only")
                        .expect(1)
                        .out())
                .contains("Lib.java:8");
        assertThat(cli.run("compare", "runs/2.json", "runs/1.json", "--work-only")
                        .expect(0)
                        .out())
                .contains("less work");
        assertThat(cli.run("compare", "runs/1.json", newer).expect(2).err()).contains("--work-only");
        assertThat(cli.run("history", "runs", "--work-only", "--gate").expect(1).out())
                .contains("Lib.java:8");
        assertThat(cli.run("history", "runs").expect(2).err()).contains("--work-only");
        assertThat(cli.run("report", "runs/1.json", "--format=jmh-json")
                        .expect(2)
                        .err())
                .contains("only counted");
    }

    @Test
    void aSideThatFailsIsNoPass() throws Exception {
        Path broken = side("new", "", "if (text != null) throw new IllegalStateException(\"broken\");");

        assertThat(cli.run("compare", older(), broken, "--work-only").expect(3).out())
                .contains("IllegalStateException: broken");
    }

    @Test
    void noFlagOfABenchmarksLetsTheTopCompilerSkipTheCounters() throws Exception {
        Path classes = cli.compile("classes", """
                class B {
                    String line = "x".repeat(2000);
                    int search() { int sum = 0; for (int i = 0; i < 20; i++) sum += line.indexOf("needle"); return sum; }
                    @Benchmark int tiered() { return search(); }
                    @Benchmark @JvmArgs("-XX:-TieredCompilation") int untiered() { return search(); }
                    @Benchmark @JvmArgs("-XX:CompilationMode=high-only") int high() { return search(); }
                }""");

        JsonNode results = cli.run("count", classes, JSON).expect(0).json().get("results");

        assertThat(results.valueStream().map(each -> each.at("/work/bytecodes").asDouble()))
                .hasSize(3)
                .containsOnly(results.at("/0/work/bytecodes").asDouble());
    }

    @Test
    void aJvmThatIsNotHotSpotIsNotCounted() throws Exception {
        Path java = Files.writeString(
                Files.createDirectories(folder.resolve("other/bin")).resolve("java"),
                "#!/bin/sh\n[ \"$1\" != -version ] || exec echo Eclipse OpenJ9 VM\nexec '" + Cli.JAVA + "' \"$@\"\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();

        assertThat(cli.run("count", cli.compile("classes", "class B { @Benchmark void m() {} }"), "--jvm", java)
                        .expect(3)
                        .err())
                .contains("counting needs HotSpot");
    }
}
