package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The profilers that have JMH's names. */
class ProfilersIT extends EndToEnd {
    private static final String BENCHMARK = """
            class B {
                long seed = 1;
                static long spin(long x, int times) { for (int i = 0; i < times; i++) x = x * x + 1; return x; }
                @Setup void onlyInSetup() { seed = spin(seed, 100_000_000); }
                @Benchmark long[] work() { return new long[] {seed = spin(seed, 200)}; }
            }""";

    private Cli.Ended profile(String... profilers) throws Exception {
        return cli.run(Stream.concat(
                        Stream.of("run", cli.compile("classes", BENCHMARK), "--forks=1", BRIEF, "--json=r.json"),
                        Stream.of(profilers).map(name -> "--profile=" + name))
                .toArray());
    }

    @Test
    void flameGraphsAndMachineCodeCoverOnlyTheMeasurement() throws Exception {
        Cli.require(Cli.onPath("objdump"), "objdump");
        cli.environment.put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        profile("async:event=cpu,alloc;output=collapsed", "perfasm").expect(0);
        Path files = folder.resolve("cache/mark9/profiles");
        assertThat(files.resolve("B.work.cpu.collapsed.txt"))
                .content()
                .contains("B.spin")
                .doesNotContain("onlyInSetup");
        assertThat(files.resolve("B.work.alloc.html")).content().contains("<canvas");
        assertThat(cli.run("report", "r.json", JSON)
                        .result("work")
                        .at("/profiles/2/text")
                        .asText())
                .contains("Region 1")
                // The processor decides whether a sample lands on the slow instruction or on the next.
                .containsPattern("\\d% .*mul|mul.*\\R +[\\d.]+% ")
                .contains("B::spin (line 3)");
    }

    @Test
    void countersBecomeSecondaryResults() throws Exception {
        Cli.require(Cli.onPath("perf"), "perf");
        profile("safepoints,pauses,comp,cl,mempool", "perfnorm:events=task-clock")
                .expect(0);
        assertThat(cli.run("report", "r.json", "--format=jmh-json")
                        .json()
                        .at("/0/secondaryMetrics")
                        .fieldNames())
                .toIterable()
                .contains(
                        "safepoints.pause.count",
                        "pauses.count",
                        "compiler.time.total",
                        "class.load.norm",
                        "mempool.total.used",
                        "task-clock");
    }

    @Test
    void aProfilerThatCannotRunSaysWhyBeforeAnythingIsMeasured() throws Exception {
        assertThat(profile("async:event=no-such-event").expect(2).err())
                .contains("async-profiler cannot record no-such-event");
        assertThat(profile("async:evnt=cpu").expect(2).err()).contains("async has no option evnt");
        cli.environment.put("PATH", folder.toString());
        assertThat(profile("perf").expect(2).err()).contains("needs Linux's perf");
        assertThat(folder.resolve("r.json")).doesNotExist();
    }
}
