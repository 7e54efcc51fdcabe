package dev.mark9.internal.output.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.Copies;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Format;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

public class ReportsTest {
    private static final RunData RUN =
            new SimulatedMachine().runAll(List.of(Workload.of(41.7), Workload.of(0.3)), "--forks=3");

    /** Its text with all details. */
    public static String verbose(RunData run) {
        try {
            return render(run, Format.TEXT, true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String render(RunData run, Format format, boolean verbose) throws IOException {
        StringWriter out = new StringWriter();
        Reports.write(run, format, verbose, Screen.PLAIN, out);
        return out.toString();
    }

    @Test
    void theTableHasThreeFiguresAndFootnotes() {
        assertThat(Reports.text(RUN))
                .containsPattern("Bench +time/op +with GC +alloc/op +rank\n")
                .containsPattern("m0 .* 139× the time\n");
        assertThat(verbose(RUN))
                .startsWith("OpenJDK 17.0.1, G1 · Simulated, 2 cores · Linux · timer 25 ns")
                .containsPattern("Bench +time/op +cycles +with GC +raw +alloc/op +clean +forks +rank\n")
                .containsPattern("m0 +41.7\\d? ns ±0.\\d% +133 +41.7 ns +41.7 ns +0 B +100% +3 ")
                .contains("m1 [1]", "[1] eliminated: as fast as an empty method", "\n    Return the result");
    }

    @Test
    void verboseShowsEachFork() throws IOException {
        assertThat(render(RUN, Format.TEXT, true))
                .containsPattern("fork +time/op +mean +sd +median +MAD +min +max")
                .containsPattern("\n3 +41.\\d+ ns");
    }

    @Test
    void manyPassesAreOneLineAndLongNamesFitTheScreen() throws IOException {
        RunData run = new SimulatedMachine().compare(Workload.of(100), Workload.of(100));
        RunData slower = new SimulatedMachine().compare(Workload.of(100), Workload.of(150));
        List<ComparisonData> many = IntStream.range(0, 40)
                .mapToObj(i -> Copies.with(
                        (i < 2 ? slower : run).comparisons().get(0),
                        Map.<String, Object>of("params", Map.of("shared", "x".repeat(20), "own", "y".repeat(40) + i))))
                .toList();
        StringWriter out = new StringWriter();
        Reports.write(slower.withComparisons(many), Format.TEXT, false, new Screen(false, 80), out);
        assertThat(out.toString()).contains("38 more cases passed");
        assertThat(out.toString().lines()).hasSizeLessThan(20).allMatch(line -> line.length() <= 80);
    }

    @Test
    void rivalsThatCannotBeToldApartHaveNoWinner() {
        assertThat(Reports.text(new SimulatedMachine()
                        .runAll(List.of(Workload.of(100), Workload.of(101), Workload.of(200)), "--forks=3")))
                .contains("no clear winner", "not clearly slower")
                .containsPattern("2.0\\d× the time\n")
                .doesNotContain("fastest");
    }

    @Test
    void junitsXmlFailsTheSlowerCaseAndKeepsItsNameAsText() throws Exception {
        RunData run = new SimulatedMachine().compare(Workload.of(100), Workload.of(150));
        ComparisonData odd =
                Copies.with(run.comparisons().get(0), Map.<String, Object>of("params", Map.of("text", "<a b=\"&\">")));
        Document xml = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(
                        new StringReader(render(run.withComparisons(List.of(odd)), Format.JUNIT, false))));
        assertThat(xml.getDocumentElement().getAttribute("failures")).isEqualTo("2");
        assertThat(((Element) xml.getElementsByTagName("failure").item(0).getParentNode()).getAttribute("name"))
                .contains("<a b=\"&\">");
    }

    @Test
    void aComparisonEndsWithItsVerdictAndKeepsTheMethodForVerbose() throws IOException {
        RunData run = new SimulatedMachine().compare(Workload.of(100), Workload.of(110));
        assertThat(Reports.text(run))
                .endsWith("Regression: 1 slower · worst +10%, in Bench.m0\n")
                .doesNotContain("Geometric mean");
        assertThat(verbose(run))
                .containsPattern("Bench.m0 +100 ns +110 ns +\\+10% \\(.* to .*\\) +0 B +3 +slower")
                .contains("Geometric mean: +10%", "Regression: 1 slower");
        assertThat(render(run, Format.MARKDOWN, false))
                .contains("| benchmark | old | new |", "| :-- | --: |", "**slower**");
    }

    @ParameterizedTest
    @EnumSource
    void everyLocaleGetsTheSameText(Format format) throws IOException {
        String expected = render(RUN, format, true);
        Locale original = Locale.getDefault();
        try {
            for (String tag : List.of("de-DE", "tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(render(RUN, format, true)).isEqualTo(expected);
            }
        } finally {
            Locale.setDefault(original);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0.314, 0.31 ns",
        "41.66, 41.7 ns",
        "999.7, 1.00 µs",
        "55, 55.0 ns",
        "1234567, 1.23 ms",
        "7.2e12, 7200 s"
    })
    void times(double nanos, String text) {
        assertThat(Units.time(nanos)).isEqualTo(text);
    }

    @Test
    void aWideIntervalGetsFewerDigits() {
        assertThat(Units.time(new Interval(1234, 1000, 1500))).isEqualTo("1.2 µs ±20%");
        assertThat(Stream.of(0.001, 0.25, 1040.0, 2.5e6).map(Units::bytes))
                .containsExactly("0 B", "0.3 B", "1,040 B", "2.50 MB");
    }
}
