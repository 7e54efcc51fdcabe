package dev.mark9.internal.output.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.CounterChange;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.verdict.StoredComparison;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.report.Screen;
import dev.mark9.result.Verdict;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms in which JMH's results reach Mark9. */
class JmhInputTest {
    private static final String CSV = """
            "Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit","Param: n"
            "p.B.m","avgt",1,5,12.500000,1.000000,"us/op","a b"
            "p.B.m:gc.alloc.rate.norm","avgt",1,5,48.000000,0.000100,"B/op","a b"
            "p.B.other","thrpt",1,1,1000.000000,NaN,"ops/sec",
            """;

    @TempDir
    Path folder;

    private RunData read(String text) throws IOException {
        return ResultFiles.read(Files.writeString(folder.resolve("result"), text));
    }

    private static String metric(String unit, double score) {
        return "{'score': %s, 'scoreUnit': '%s', 'rawData': [[%1$s], [%s], [%s]]}"
                .formatted(score, unit, score * 1.01, score * 0.99);
    }

    private RunData group(String mode, String unit, double total, double read, double write) throws IOException {
        return read(
                "[{'benchmark': 'p.B.g', 'mode': '%s', 'threads': 4, 'primaryMetric': %s, 'secondaryMetrics': {'misses': %s, 'read': %s, 'write': %s}}]"
                        .formatted(
                                mode,
                                metric(unit, total),
                                metric(unit, write / 7),
                                metric(unit, read),
                                metric(unit, write))
                        .replace('\'', '"'));
    }

    private static List<ComparisonData> compare(RunData older, RunData newer) {
        return new StoredComparison(older, newer, Settings.DEFAULTS)
                .compare(older.run(), name -> true)
                .comparisons();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void csvIsReadWithEitherDelimiterAndDecimalMark(boolean european) throws IOException {
        RunData run = read(european ? CSV.replace(',', ';').replaceAll("(\\d)\\.(\\d)", "$1,$2") : CSV);
        assertThat(run.results())
                .extracting(CaseData::label, CaseData::raw, CaseData::bytesPerOp)
                .containsExactly(tuple("p.B.m n=a b", 12_500.0, 48.0), tuple("p.B.other", 1e6, null));
        // From 99.9% to 95% with four degrees of freedom.
        assertThat(run.results().get(0).time().relativeError()).isCloseTo(0.08 * 2.776 / 8.610, withinPercentage(1));
        assertThat(compare(run, run).get(0).reason()).contains("CSV");
    }

    @Test
    void aBadCellIsNamedWithItsLine() {
        assertThatThrownBy(() -> read(CSV.replace("12.500000", "\"12,500\"")))
                .hasMessageContainingAll("line 2", "Score '12,500'");
    }

    @Test
    void callsTimedAtZeroCountInThePercentilesAndOneForkIsImprecise() throws IOException {
        CaseData result = read("""
                [{"benchmark": "p.B.m", "mode": "sample", "primaryMetric":
                  {"score": 25, "scoreUnit": "ns/op", "rawDataHistogram": [[[[0.0, 600], [40.0, 395], [1840.0, 5]]]]}}]""").results().get(0);
        assertThat(result.latencyNs().get("p50")).isZero();
        assertThat(result.latencyNs().get("p99")).isCloseTo(40, within(0.1));
        assertThat(result.warnings()).extracting(WarningData::id).containsExactly("imprecise");
    }

    @Test
    void membersAreJudgedAndCountersOnlyShown() throws IOException {
        for (List<ComparisonData> rows : List.of(
                compare(group("thrpt", "ops/s", 10_200, 10_000, 200), group("thrpt", "ops/s", 10_010, 10_000, 10)),
                compare(group("avgt", "ns/op", 76, 100, 4), group("avgt", "ns/op", 95, 100, 80)))) {
            assertThat(rows).extracting(row -> row.params().get("(member)")).containsExactly(null, "read", "write");
            assertThat(rows.get(1).ratio().value()).isCloseTo(1, withinPercentage(0.1));
            assertThat(rows.get(2).ratio().value()).isCloseTo(20, withinPercentage(0.1));
            assertThat(rows.get(2).verdict()).isEqualTo(Verdict.SLOWER);
            assertThat(rows.get(0).counters()).extracting(CounterChange::name).containsExactly("misses");
        }
    }

    @Test
    void classesOfOneSimpleNameKeepTheirPackages() throws IOException {
        RunData run = read(CSV.replace("p.B.other", "q.B.m"));
        RunData compared =
                new StoredComparison(run, run, Settings.DEFAULTS).compare(RunInfo.bare("compare", 0, ""), name -> true);
        assertThat(Reports.text(compared)).contains("p.B.m", "q.B.m");
    }

    @Test
    void aVersionMayBeWrittenAsAFraction() throws IOException {
        String file = Files.readString(Path.of("src/test/resources/formats/v1-run.json"));
        assertThat(read(file.replaceFirst("(\"formatVersion\" ?: ?1)", "$1.0")).results())
                .isNotEmpty();
        assertThatThrownBy(() -> read(file.replaceFirst("(\"formatVersion\" ?: ?1)", "$1.5")))
                .hasMessageContaining("format version 1.5");
    }

    @Test
    void aRowWithoutItsThreadsIsRefused() {
        assertThatThrownBy(() -> read(CSV.replace("\"thrpt\",1", "\"thrpt\",")))
                .hasMessageContaining("no number for Threads");
    }

    @Test
    void aCsvKeepsItsErrorInJmhsJsonAndClaimsNoneThatItLacks(@TempDir Path files) throws IOException {
        StringWriter out = new StringWriter();
        Reports.write(
                ResultFiles.read(Files.writeString(files.resolve("in.csv"), CSV)),
                Format.JMH_JSON,
                false,
                Screen.PLAIN,
                out);
        JsonNode entries = Json.MAPPER.readTree(out.toString());

        assertThat(entries.at("/0/primaryMetric/scoreError").asDouble()).isCloseTo(1, within(0.001));
        assertThat(entries.at("/0/secondaryMetrics/gc.alloc.rate.norm/scoreError")
                        .asText())
                .isEqualTo("NaN");
        assertThat(entries.at("/1/primaryMetric/scoreError").asText()).isEqualTo("NaN");
    }
}
