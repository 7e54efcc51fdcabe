package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Matched compilation in real forks. */
class MatchedIT extends EndToEnd {
    private static final String JMH =
            Cli.path(Cli.library("jmh-core"), Cli.library("jopt-simple"), Cli.library("commons-math3"));

    private static final String TELLING = """
            class B {
                @Benchmark Object m() { return new int[50]; }
                @TearDown void tell() { System.out.println("flags " + String.join(" ", java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments())); }
            }""";

    @Test
    void bothForksOfAPairRunThePlanThatIsRecordedAndShown() throws Exception {
        Path classes = cli.compile("classes", TELLING);
        Cli.Ended ended = cli.run(
                        "compare", classes, classes, BRIEF, "--forks=2", "--threshold=1000%", "--show-command", JSON)
                .expect(0);
        JsonNode results = ended.json().get("results");
        assertThat(results.at("/0/forks/0/jitPlan/jvmArgs")).isNotEqualTo(results.at("/0/forks/1/jitPlan/jvmArgs"));
        for (int pair = 0; pair < 2; pair++) {
            JsonNode plan = results.at("/0/forks/" + pair + "/jitPlan/jvmArgs");
            String flags = plan.valueStream().map(JsonNode::asText).collect(Collectors.joining(" "));
            assertThat(results.at("/1/forks/" + pair + "/jitPlan/jvmArgs")).isEqualTo(plan);
            List<String> lines =
                    ended.err().lines().filter(line -> line.contains(flags)).toList();
            assertThat(lines).filteredOn(line -> line.contains("flags ")).hasSize(2);
            assertThat(lines).filteredOn(line -> line.endsWith(".Worker")).hasSize(2);
            assertThat(lines).noneMatch(line -> line.matches(".*(-Xm[sxn]|PreTouch|HugePages|Use\\w+GC).*"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--threads=2, matched",
        "--mode=cold-start, natural",
        "--mode=latency, natural",
        "--jit=natural, natural"
    })
    void theModeSuitsTheCase(String option, String mode) throws Exception {
        Path classes = cli.compile("classes", TELLING);
        Cli.Ended ended = cli.run("compare", classes, classes, BRIEF, "--forks=1", NO_GATE, option, JSON)
                .expect(0);
        assertThat(ended.json().at("/comparisons/0/jit/mode").asText()).isEqualTo(mode);
        assertThat(ended.err().contains("-Xbatch")).isEqualTo(mode.equals("matched"));
    }

    @Test
    void jmhsIterationFixturesRunAsOftenAsDeclared() throws Exception {
        Path classes = cli.compile("classes", List.of("-proc:none", "-cp", JMH), List.of("""
                package p;
                import org.openjdk.jmh.annotations.*;
                @State(Scope.Thread) @Warmup(iterations = 2, time = 1) @Measurement(iterations = 3, time = 1)
                public class B {
                    int rounds;
                    @Setup(Level.Iteration) public void up() { rounds++; }
                    @TearDown public void end() { System.out.println("rounds " + rounds); }
                    @Benchmark public String m() { return Integer.toString(rounds + 1000); }
                }"""));
        Cli.Ended ended = cli.run("compare", classes, classes, "--cp", JMH, BRIEF, "--forks=2", NO_GATE, JSON)
                .expect(0);
        assertThat(ended.json().at("/comparisons/0/jit/mode").asText()).isEqualTo("matched");
        assertThat(ended.err().lines().filter(line -> line.contains("rounds ")))
                .hasSize(4)
                .allMatch(line -> line.endsWith("rounds 5"));
    }
}
