package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class CheckIT extends EndToEnd {
    /** Each fault changes its figure tenfold or more. */
    private static final String BENCHMARKS = """
            import java.util.concurrent.*;
            class B {
                long x = 3;
                static double curve(double x) { return Math.sqrt(Math.sqrt(Math.sqrt(Math.sqrt(Math.sqrt(Math.sqrt(x) / 3) / 3) / 3) / 3) / 3); }
                @Benchmark void dropped() { curve(x); }
                @Benchmark double folded() { return curve(3); }
                @Benchmark Object submitted() {
                    return new CompletableFuture<Long>() { @Override public Long get() throws InterruptedException { Thread.sleep(1); return x; } };
                }
                @Benchmark double right() { return curve(x); }
            @Benchmark Object dwarfed() { Math.abs(x);
                return new long[10_000].clone(); }
                static class Once {
                    Iterator<Integer> millis;
                    @Setup void fill() { millis = List.of(1).iterator(); }
                    @Benchmark void drained() throws Exception { while (millis.hasNext()) Thread.sleep(millis.next()); }
                }
            }""";

    @Test
    void eachFindingHasItsLineAndBothFiguresAndARightBenchmarkIsNotMeasured() throws Exception {
        Path classes = cli.compile("classes", BENCHMARKS);
        Cli.Ended ended = cli.run("check", classes, "--max-time=4s", "--fail-on=unawaited", JSON)
                .expect(3);
        assertThat(ended.json().get("results"))
                .extracting(result -> result.get("benchmark").asText() + " "
                        + result.at("/warnings/0/id").asText())
                .containsExactly(
                        "B.dropped unused-result",
                        "B.folded constant-input",
                        "B.Once.drained changing-state",
                        "B.submitted unawaited");
        assertThat(ended.err()).contains("4 confirmed, 1 cleared by their counts");
        assertThat(ended.result("dropped").at("/warnings/0/message").asText())
                .matches("line 5 drops the result of B.curve; with it consumed, this takes .* ns and not .* ns.");
        assertThat(cli.run("check", classes, "--include=right", JSON)
                        .expect(0)
                        .json()
                        .get("results"))
                .isEmpty();
        assertThat(cli.run("run", classes, SMOKE).expect(0).err())
                .contains("B.dropped and 4 more may measure the wrong thing; 'mark9 check' finds out.");
    }
}
