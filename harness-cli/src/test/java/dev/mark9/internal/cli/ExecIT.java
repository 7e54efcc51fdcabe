package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Mains that use JMH's Runner. */
class ExecIT extends EndToEnd {
    private static final String MAIN = """
            package p;
            import java.util.*; import java.util.concurrent.TimeUnit;
            import org.openjdk.jmh.annotations.*; import org.openjdk.jmh.results.*; import org.openjdk.jmh.runner.*; import org.openjdk.jmh.runner.options.*;
            @State(Scope.Thread) public class B {
                @Param("1") int millis;
                @AuxCounters @State(Scope.Thread) public static class Aux { public long naps; }
                @Benchmark public void nap(Aux aux) throws Exception { aux.naps++; Thread.sleep(millis * Integer.getInteger("times")); }
                @Benchmark public void broken() { throw new IllegalStateException("no"); }

                static ChainedOptionsBuilder options(String... args) throws Exception {
                    return new OptionsBuilder().parent(new CommandLineOptions(args)).param("millis", "2").jvmArgsAppend("-Dtimes=3").timeUnit(TimeUnit.MILLISECONDS);
                }
                static void refused(ChainedOptionsBuilder options) {
                    try { new Runner(options.build()).runSingle(); } catch (RunnerException e) { System.out.println("refused " + e); }
                }
                public static void main(String[] args) throws Exception {
                    new Runner(options().build()).list();
                    for (RunResult run : new Runner(options(args).include("nap").addProfiler("gc").build()).run()) {
                        Result<?> primary = run.getPrimaryResult();
                        double millis = run.getParams().getMode() == Mode.Throughput ? 1 / primary.getScore() : primary.getScore();
                        System.out.println("result " + run.getParams().getBenchmark() + " " + run.getParams().getParam("millis") + " " + primary.getScoreUnit()
                                + " " + (millis > 5.5 && millis < 6000) + " " + new TreeSet<>(run.getSecondaryResults().keySet()));
                    }
                    refused(options().include("nothing"));
                    refused(options());
                    refused(options().include("nap").addProfiler("xperfasm"));
                    refused(options().include("broken").shouldFailOnError(true));
                    System.exit(7);
                }
            }""";

    private static String jmh(String core) {
        return Cli.path(Cli.library(core), Cli.library("jopt-simple"), Cli.library("commons-math3"));
    }

    private Path classes() throws IOException {
        return cli.compile("classes", List.of("-proc:none", "-cp", jmh("jmh-core")), List.of(MAIN));
    }

    @Test
    void theCallerGetsResultsInEveryModeAndRefusalsByName() throws Exception {
        Path classes = classes();
        String out = cli.run(
                        "exec", "--forks=1", BRIEF, "--cp", Cli.path(classes, jmh("jmh-core")), "p.B", "-bm", "all")
                .expect(7)
                .out();
        assertThat(out)
                .contains(
                        "Benchmarks: \np.B.broken\np.B.nap\n",
                        "refused No benchmarks to run",
                        "runSingle needs one case",
                        "xperfasm is not supported",
                        "IllegalStateException: no");
        assertThat(out.lines().filter(line -> line.startsWith("result ")))
                .hasSize(4)
                .allMatch(line -> line.matches("result p.B.nap 2 (ms/op|ops/ms) true .*gc.alloc.rate.norm.*"))
                .anyMatch(line -> line.contains("naps"));
        assertThat(cli.run("list", classes).expect(0).err())
                .contains("p.B gives JMH's Runner in a main method are not used");
        assertThat(cli.run("exec", "--cp", classes, "p.B").expect(2).err()).contains("jmh-core is not on the --cp");
        assertThat(cli.run("exec", "--cp", classes, "B").expect(2).err()).contains("The class B is not on the --cp");
    }

    @Test
    void theAgentServesTheOldestJmh() throws Exception {
        assertThat(cli.exec(
                                Cli.JAVA,
                                "-javaagent:" + Cli.JAR + "=--forks=1;" + BRIEF,
                                "-cp",
                                Cli.path(classes(), jmh("jmh-core-oldest")),
                                "p.B",
                                "-bm",
                                "avgt,ss")
                        .await()
                        .expect(7)
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("result ")))
                .hasSize(2)
                .allMatch(line -> line.matches("result p.B.nap 2 ms/op true .*"));
    }
}
