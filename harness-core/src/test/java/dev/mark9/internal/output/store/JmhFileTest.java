package dev.mark9.internal.output.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mark9.Mode;
import dev.mark9.internal.Copies;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.verdict.StoredComparison;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.report.Screen;
import dev.mark9.result.Verdict;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JmhFileTest {
    @TempDir
    Path folder;

    private RunData read(String... entries) throws IOException {
        return ResultFiles.read(Files.writeString(
                folder.resolve("jmh.json"), "[" + String.join(",", entries).replace('\'', '"') + "]"));
    }

    private static String throughput(int score) {
        return ("{'benchmark': 'a.B.m', 'mode': 'thrpt', 'threads': 2, 'primaryMetric': {'score': N, 'scoreError': 'NaN', 'scoreUnit': 'ops/ms',"
                        + " 'rawData': [[N], [N.1], [N], [N.2], [N]]}, 'secondaryMetrics': {'·gc.alloc.rate.norm': {'score': 24.0}}}")
                .replaceAll("\\bN\\b", "" + score);
    }

    @Test
    void lessThroughputIsSlower() throws IOException {
        RunData older = read(throughput(1000));
        assertThat(older.results().get(0))
                .extracting(CaseData::withGc, CaseData::bytesPerOp)
                .containsExactly(2000.0, 24.0);
        ComparisonData comparison = new StoredComparison(older, read(throughput(800)), Settings.DEFAULTS)
                .compare(older.run(), name -> true)
                .comparisons()
                .get(0);
        assertThat(comparison.verdict()).isEqualTo(Verdict.SLOWER);
        assertThat(comparison.ratio().value()).isCloseTo(1.25, within(0.001));
    }

    @Test
    void modesOfOneBenchmarkAreCasesAndHistogramsGivePercentiles() throws IOException {
        RunData run = read(
                throughput(5),
                "{'benchmark': 'a.B.m', 'mode': 'sample', 'threads': 2, 'primaryMetric': {'score': 2, 'scoreUnit': 'us/op', 'rawDataHistogram': [[[[1, 9], [11, 1]]]]}}",
                "{'benchmark': 'a.B.none', 'mode': 'avgt', 'primaryMetric': {'score': 'NaN', 'scoreUnit': 's/op'}}");
        assertThat(run.results())
                .extracting(CaseData::label, CaseData::ok)
                .containsExactly(
                        tuple("a.B.m (mode)=throughput", true),
                        tuple("a.B.m (mode)=latency", true),
                        tuple("a.B.none", false));
        assertThat(run.results().get(1).latencyNs()).containsEntry("max", 11_000.0);
        assertThat(run.results().get(1).latencyNs().get("p50")).isCloseTo(1000, withinPercentage(0.2));
        for (Format format : Format.values()) {
            Reports.write(run, format, true, Screen.PLAIN, Writer.nullWriter());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"time", "throughput"})
    void whatIsWrittenForJmhsReadersIsReadBack(String mode) throws IOException {
        RunData plain = new SimulatedMachine()
                .runAll(List.of(Workload.of(100).collecting(100_000, 1_000_000)), "--preset=quick");
        CaseData own = Copies.with(
                plain.results().get(0),
                Map.of("mode", new ModeData(Parsers.choice(Mode.class).apply(mode), "us", 1, 1, true)));
        StringWriter out = new StringWriter();
        Reports.write(plain.withResults(List.of(own)), Format.JMH_JSON, false, Screen.PLAIN, out);
        assertThat(Json.MAPPER
                        .readTree(out.toString())
                        .at("/0/primaryMetric/score")
                        .asDouble())
                .isCloseTo(mode.equals("time") ? 0.11 : 9.09, withinPercentage(2));
        CaseData back = ResultFiles.read(Files.writeString(folder.resolve("out.json"), out.toString()))
                .results()
                .get(0);
        assertThat(back.forkFigures()).containsExactly(own.forkFigures(), within(1e-6));
        assertThat(back.mode()).isEqualTo(own.mode());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "1",
                "{'name': 'x'}",
                "{'benchmark': 'b', 'mode': 'avgt', 'primaryMetric': {'score': 1, 'scoreUnit': 'furlongs'}}"
            })
    void anotherListIsRefused(String entry) {
        assertThatThrownBy(() -> read(entry)).isInstanceOf(BadInput.class).hasMessageContaining("jmh.json");
    }

    @Test
    void oneForkStillHasAnError() throws IOException {
        StringWriter out = new StringWriter();
        Reports.write(
                read(
                        "{'benchmark': 'a.B.m', 'mode': 'avgt', 'primaryMetric': {'score': 10, 'scoreUnit': 's/op', 'rawData': [[9, 10, 11]]}}"),
                Format.JMH_JSON,
                false,
                Screen.PLAIN,
                out);
        assertThat(Json.MAPPER
                        .readTree(out.toString())
                        .at("/0/primaryMetric/scoreError")
                        .asDouble())
                .isCloseTo(31.599 / Math.sqrt(3), within(0.01));
    }
}
