package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunIT extends EndToEnd {

    @Test
    void ordinaryClassesOfEveryShapeRun() throws Exception {
        Path classes = cli.compile(
                "classes",
                """
                final class Plain {
                    enum Colour { RED, GREEN }
                    @Param Colour colour;
                    @Param("7") private byte b;
                    @Param("x") char c;
                    @Param("1.5") static Double d;
                    @Param("a b") String s;
                    @Benchmark void params() { System.out.println("saw " + colour + b + c + d + s); }
                    static class Nested {
                        private Nested() {}
                        @Benchmark long all(int index, Blackhole sink) { sink.consume(index); return index; }
                    }
                }""",
                "class Statics { Statics(int unusable) {} @Benchmark static char letter() { return 'a'; } }",
                "package base; public abstract class Base { protected abstract int n(); @Benchmark int inherited() { return n(); } }",
                "package base; public interface Mixin { @Benchmark default float mixed() { return 1; } }",
                "package other; class Child extends base.Base implements base.Mixin { protected int n() { System.out.println(\"child\"); return 1; } }");
        for (String forks : List.of("--forks=1", "--forks=0")) {
            Cli.Ended ended =
                    cli.run("run", classes, SMOKE, JSON, forks, "-p", "b=8").expect(0);
            assertThat(ended.json().get("results").findValuesAsText("benchmark"))
                    .containsExactly(
                            "Plain.params",
                            "Plain.params",
                            "Plain.Nested.all",
                            "Statics.letter",
                            "other.Child.inherited",
                            "other.Child.mixed");
            assertThat(ended.err())
                    .containsOnlyOnce("saw RED8x1.5a b")
                    .containsOnlyOnce("saw GREEN8x1.5a b")
                    .containsOnlyOnce("child\n");
        }
    }

    @Test
    void fixturesRunInRequestAroundOneSharedState() throws Exception {
        Path classes = cli.compile("classes", """
                class Order extends Parent {
                    static class Data {
                        int value;
                        @Setup void up() { log("data"); }
                        @TearDown void down() { log("-data"); }
                    }
                    @Setup void fill(Data data) { data.value = 5; log("fork"); }
                    @Setup(Level.ROUND) void round() { log("round"); }
                    @Setup(Level.CALL) private void call() { log("call"); }
                    @Benchmark void run(Data data, Data second) { log("run" + data.value + second.value); }
                    @TearDown(Level.CALL) void a() { log("-call"); }
                    @TearDown(Level.ROUND) void b() { log("-round"); }
                    @TearDown void c() { log("-fork"); }
                }
                class Parent {
                    static void log(String word) { System.out.print(word + " "); }
                    @Setup void parent() { log("parent"); }
                    @TearDown void end() { log("-parent"); }
                }""");
        assertThat(cli.run("run", classes, SMOKE).expect(0).err())
                .contains("data data parent fork round call run50 -call -round -fork -parent -data -data");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--verbose", "--no-compiler-blackholes"})
    void allocationIsExactAndResultsAreNotBoxed(String sink) throws Exception {
        Path classes = cli.compile("classes", """
                class Bytes {
                    long n = 1000;
                    @Benchmark byte[] array() { return new byte[1024]; }
                    @Benchmark double unboxed() { return ++n; }
                    @Benchmark @OperationsPerCall(2) void halves(Blackhole sink) { sink.consume(new byte[16]); }
                    static class Fixtured {
                        byte[] kept;
                        @Setup(Level.CALL) void up() throws Exception { kept = new byte[4096]; Thread.sleep(20); }
                        @Benchmark Object slowFixture() { return new byte[16]; }
                    }
                    static class Batched {
                        byte[] kept;
                        @Setup(Level.CALL) void up() { kept = new byte[256]; }
                        @Benchmark Object quickFixture() { return new byte[16]; }
                    }
                }""");
        Cli.Ended ended =
                cli.run("run", classes, BRIEF, "--forks=1", JSON, sink).expect(0);
        for (var expected : Map.of("array", 1040, "unboxed", 0, "halves", 16, "slowFixture", 32, "quickFixture", 32)
                .entrySet()) {
            assertThat(ended.result(expected.getKey()).get("bytesPerOp").asDouble())
                    .as(expected.getKey())
                    .isCloseTo(expected.getValue(), within(0.5));
        }
        assertThat(ended.result("slowFixture").at("/timeNs/value").asDouble()).isLessThan(20e6);
        assertThat(ended.json().at("/environment/compilerBlackholes").asBoolean())
                .isEqualTo(sink.equals("--verbose"));
    }

    @Test
    void aJvmThatIgnoresTheCompilersBlackholesGetsThePlainSink() throws Exception {
        Path classes = cli.compile("classes", "class B { @Benchmark Object m() { return new byte[16]; } }");
        Path java = Files.writeString(folder.resolve("deaf-java"), """
                #!/bin/sh
                for word; do shift; case $word in *=blackhole,*) ;; *) set -- "$@" "$word";; esac; done
                exec '%s' -Xbatch "$@"
                """.formatted(Cli.JAVA));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Cli.Ended ended =
                cli.run("run", classes, BRIEF, "--forks=1", JSON, "--jvm", java).expect(0);
        assertThat(ended.json().at("/environment/compilerBlackholes").asBoolean(true))
                .isFalse();
        assertThat(ended.result("m").get("bytesPerOp").asDouble()).isCloseTo(32, within(0.5));
    }

    @Test
    void waitingAndCollectingAreCosts() throws Exception {
        Cli.Ended ended = cli.run(
                        "run",
                        Cli.SAMPLES,
                        "--include=Known.*(sleep|collect)",
                        BRIEF,
                        "--forks=2",
                        JSON,
                        "--keep-samples")
                .expect(0);
        assertThat(ended.result("sleep").at("/timeNs/value").asDouble()).isGreaterThanOrEqualTo(1e6);
        assertThat(ended.result("collect").get("kept").toString()).contains("gc");
        assertThat(ended.result("collect").at("/forks/1/allSamples/0/taints").toString())
                .contains("gc");
    }

    @Test
    void aBenchmarkSeesItsOwnJacksonOrNone() throws Exception {
        Path classes = cli.compile("classes", """
                class Sees {
                    @Benchmark void look() {
                        for (String name : List.of("com.fasterxml.jackson.core.JsonFactory", "dev.mark9.internal.shaded.jackson.core.JsonFactory",
                                "org.objectweb.asm.Type", "picocli.CommandLine", "org.apache.commons.math3.util.Pair")) {
                            try {
                                System.out.println("found " + name + " " + Class.forName(name).getPackage().getImplementationVersion());
                            } catch (ClassNotFoundException e) {}
                        }
                    }
                }""");
        for (String forks : List.of("--forks=1", "--forks=0")) {
            assertThat(cli.run("run", classes, SMOKE, forks).expect(0).err()).doesNotContain("found");
            assertThat(cli.run("run", classes, SMOKE, forks, "--cp", Cli.library("jackson-core"))
                            .expect(0)
                            .err())
                    .containsOnlyOnce("found")
                    .contains("found com.fasterxml.jackson.core.JsonFactory 2.15.2");
        }
    }

    @Test
    void forksGetTheirOwnArgumentsAndHintsButNotTheParents() throws Exception {
        Path classes = cli.compile("classes", """
                @JvmArgs("-Da=class") class Args {
                    @Benchmark @JvmArgs({"-Da=method", "-Db=method"}) void show() {
                        System.out.println("a=" + System.getProperty("a") + " b=" + System.getProperty("b") + " c=" + System.getProperty("c") + ".");
                    }
                    @Benchmark @JvmArgs("-XX:+NoSuchFlag") void doomed() {}
                    @Inlining(Inlining.Policy.NEVER) static void helper() {}
                }""");
        cli.jvmArgs.add("-Dc=parent");
        cli.environment.put("JAVA_TOOL_OPTIONS", "-Dc=tool");
        Cli.Ended ended = cli.run("run", classes, SMOKE, "--jvm-arg", "-Db=command", "--show-command")
                .expect(3);
        assertThat(ended.err())
                .contains("a=method b=command c=null.", "=inline,Args::show", "=dontinline,Args::helper");
        assertThat(ended.out()).contains("Args.doomed failed", "NoSuchFlag");
    }

    @ParameterizedTest
    @ValueSource(strings = {"adaptive", "minimum"})
    void theResultFileCanBeReportedAgain(String method) throws Exception {
        Cli.Ended ended = cli.run(
                        "run",
                        Cli.SAMPLES,
                        "--include=Lesson02Search",
                        "-p",
                        "size=16",
                        BRIEF,
                        "--forks=3",
                        "--method",
                        method,
                        "--json=out/r.json")
                .expect(0);
        assertThat(ended.out()).contains("vs baseline", "baseline\n").doesNotContain("\u001b");
        assertThat(cli.run("report", "out/r.json").expect(0).out()).isEqualTo(ended.out());
        assertThat(folder.resolve("out").toFile().list()).containsExactly("r.json");
    }

    @Test
    void doctorReports() throws Exception {
        assertThat(cli.run("doctor", "--jvm-arg=-XX:TieredStopAtLevel=1")
                        .expect(0)
                        .out())
                .contains("Timer     latency", "samples were clean", "JIT is restricted");
    }
}
