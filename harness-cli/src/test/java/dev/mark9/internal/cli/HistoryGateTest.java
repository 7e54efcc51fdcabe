package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.output.report.Screen;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gate of a history fails when it could not judge everything. */
class HistoryGateTest {
    private static final Path FIXTURES = Path.of("../harness-core/src/test/resources/formats");

    private final StringWriter said = new StringWriter();

    @TempDir
    Path folder;

    private void write(int run, String... methods) throws IOException {
        Files.writeString(
                folder.resolve("run" + run + ".json"),
                Stream.of(methods)
                        .map(
                                "{\"benchmark\": \"p.B.%s\", \"mode\": \"avgt\", \"primaryMetric\": {\"score\": 10, \"scoreUnit\": \"ns/op\"}}"
                                        ::formatted)
                        .collect(Collectors.joining(",", "[", "]")));
    }

    private int gate() {
        PrintWriter out = new PrintWriter(said);
        return new Main(out, new Terminal(out, false, Screen.PLAIN, () -> 0))
                .execute("history", folder.toString(), "--gate");
    }

    @BeforeEach
    void writeAHistory() throws IOException {
        for (int run = 1; run <= 7; run++) {
            write(run, "a", "b");
        }
    }

    @Test
    void aLostCaseFailsItOnceAndStaysNamed() throws IOException {
        assertThat(gate()).isZero();
        write(8, "a");
        assertThat(gate()).isEqualTo(3);
        assertThat(said.toString()).containsPattern("missing +p.B.b +run7\\.\\.run8");
        write(9, "a");
        assertThat(gate()).isZero();
        assertThat(said.toString()).containsPattern("missing +p.B.b +run7\\.\\.run9");
    }

    @Test
    void anEmptyFileIsPassedOverButFailsItIfItIsTheNewest() throws IOException {
        Files.createFile(folder.resolve("run3b.json"));
        assertThat(gate()).isZero();
        assertThat(said.toString()).contains("run3b.json is empty");
        Files.createFile(folder.resolve("run8.json"));
        assertThat(gate()).isEqualTo(3);
    }

    @Test
    void aKilledRunsJournalFailsIt() throws IOException {
        Files.copy(FIXTURES.resolve("v1-compare.json.journal"), folder.resolve("run8.json.journal"));
        assertThat(gate()).isEqualTo(3);
        assertThat(said.toString()).contains("run8.json.journal is incomplete");
    }
}
