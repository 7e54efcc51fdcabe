package dev.mark9.internal.output.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.Copies;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.verdict.Outcome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PullRequestReportTest {
    private static RunData suite(String... options) {
        SimulatedMachine machine = new SimulatedMachine();
        double[] times = {100, 110, 50, 150, 100};
        Plan plan = Plan.of(IntStream.range(0, times.length)
                .mapToObj(i -> machine.sides("pkg.Bench.m" + i, Workload.of(100), Workload.of(times[i])))
                .toList());
        RunData run = machine.run(plan.without(plan.groups().get(4)::equals), Command.COMPARE, pass -> {}, options);
        return Copies.with(run, Map.of("run", run.run().between("a".repeat(40), "b".repeat(40), false)));
    }

    private static String markdown(RunData run) throws IOException {
        return ReportsTest.render(run, Format.MARKDOWN, false);
    }

    @Test
    void itOpensWithOneLineAndTheWorstRegressionAndFoldsTheRest() throws IOException {
        String text = markdown(suite());
        assertThat(text)
                .startsWith(
                        "**Regression: 2 slower, 1 faster, 1 not slower, 1 unchanged** · worst +50%, in Bench.m3 · aaaaaaaaaa → bbbbbbbbbb\n\n| Bench")
                .containsSubsequence(
                        "m3",
                        "+50%",
                        "m1",
                        "m2",
                        "<details><summary>1 not slower",
                        "m0",
                        "<details><summary>1 unchanged",
                        "m4");
        assertThat(ReportsTest.render(suite(), Format.CSV, false)).containsPattern("pkg.Bench.m4,.*unchanged");
    }

    @Test
    void aMethodIsCalledNotRunOnlyIfEveryCaseWasCounted() throws IOException {
        RunData run =
                Copies.with(suite(), Map.of("changedMethods", List.of(new Coverage.Method("pkg.Lib.sum", false))));
        RunData uncounted = run.withComparisons(List.of(run.comparisons().get(0).counted(null, "it threw")));

        assertThat(markdown(run)).contains("The benchmarks ran no changed method. Not run: Lib.sum.");
        assertThat(markdown(uncounted))
                .contains(
                        "benchmarks were seen to run no changed method. Perhaps not run, as not every case was counted: Lib.sum.");
    }

    @Test
    void aCaseMayHaveItsOwnThresholdOrBeOnlyReported() throws IOException {
        RunData run = suite("--threshold-for=m1$=20%", "--report-only=m3");
        assertThat(Outcome.of(run, run.gateSettings())).isEqualTo(Outcome.OK);
        assertThat(markdown(run))
                .startsWith("**Passed: 1 slower (report only), 1 faster, 2 not slower, 1 unchanged**")
                .contains("Its own threshold is 20%");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 3000})
    void itFitsInACommentAndLosesRegressionsLast(int regressions) throws IOException {
        RunData run = suite();
        List<ComparisonData> many = IntStream.range(0, 6000)
                .mapToObj(i -> Copies.with(
                        run.comparisons().get(i < regressions ? 1 : 0), Map.of("benchmark", "pkg.Bench.長い名前" + i)))
                .toList();
        String text = markdown(run.withComparisons(many));
        assertThat(text.getBytes(StandardCharsets.UTF_8).length).isBetween(30_000, 65_000);
        assertThat(text)
                .startsWith("**Regression: " + regressions + " slower")
                .contains("名前0**", "名前2**", "more would not fit")
                .endsWith("</details>\n\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1.051|1.039|1.064|+5.1% (+3.9% to +6.4%)",
                "2.72|1.57|4.71|+172% (+57% to +371%)",
                "4.94|0.00135|18000|+394% (rough)",
                "21|3|147|+2,000% (at least +200%)",
                "0.002|0.0019|0.0021|-99.80% (-99.81% to -99.79%)"
            })
    void aChangeHasOneNotationAndNoAbsurdInterval(double value, double low, double high, String text) {
        assertThat(Wording.ratio(new Interval(value, low, high))).isEqualTo(text);
    }

    @Test
    void underMavenHintsNameItsParameters() throws IOException {
        RunData run = suite();
        assertThat(markdown(Copies.with(run, Map.of("run", Copies.with(run.run(), Map.of("caller", Caller.MAVEN))))))
                .contains("-Dmark9.measureAll")
                .doesNotContain("--measure-all");
        assertThat(Caller.MAVEN.respell("Raise --max-time or --forks 0, not --release; 'mark9 list' shows s=--forks"))
                .isEqualTo("Raise -Dmark9.maxTime or -Dmark9.forks=0, not --release; 'mvn mark9:list' shows s=--forks");
    }
}
