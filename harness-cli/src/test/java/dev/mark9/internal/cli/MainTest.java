package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.output.report.Screen;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int execute(String... args) {
        return new Main(new PrintWriter(out), new Terminal(new PrintWriter(err), false, Screen.PLAIN, () -> 0))
                .execute(args);
    }

    @ParameterizedTest
    @EnumSource
    void helpHasEveryOptionAndAnExample(Command command) {
        assertThat(execute(Parsers.spell(command), "--help")).isZero();
        assertThat(out.toString()).contains("Examples:", "  mark9 " + Parsers.spell(command));
        assertThat(Options.of(command)).allMatch(option -> out.toString().contains(option.flag()));
    }

    @Test
    void completionKnowsCommandsAndOptions() {
        assertThat(execute("completion")).isZero();
        assertThat(out.toString()).contains("_picocli_mark9_compare", "--max-time");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rnu|Unmatched argument",
                "report|FILE",
                "run a.jar --fork 2|Did you mean --forks",
                "compare a.jar|NEW",
                "run a.jar --warmup 2|ambiguous",
                "run missing.jar|missing.jar does not exist",
                "run pom.xml|not a jar",
                "run src|No benchmarks found",
                "run src --cp nowhere|nowhere does not exist",
                "run @missing|argument file missing",
                "report pom.xml|not valid JSON",
                "report missing.json|no such file"
            })
    void badInputIsStatusTwoAndOneMessage(String line, String message) {
        assertThat(execute(line.split(" ", -1))).isEqualTo(2);
        assertThat(err.toString()).startsWith("mark9: ").contains(message).doesNotContain("\tat ", "Exception");
        assertThat(out.toString()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void argumentFilesAreReadAsEditorsSaveThem(String charset, @TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("args"),
                "\uFEFF# note\r\n-p \"s=é b\" --cp C:\\lib # more\r\n\r\n--include=a#b\r\n".getBytes(charset));
        assertThat(ArgumentFiles.expand(List.of("run", "@" + file, "@@x")))
                .containsExactly("run", "-p", "s=é b", "--cp", "C:\\lib", "--include=a#b", "@x");
    }

    @Test
    void aTerminalGetsOneLineRedrawnAndALogGetsAFewPlainOnes() {
        long[] now = {0};
        for (StringWriter stream : List.of(out, err)) {
            Terminal terminal = new Terminal(new PrintWriter(stream), stream.equals(out), Screen.PLAIN, () -> now[0]);
            terminal.status("one");
            terminal.status("two");
            now[0] += 11_000_000_000L;
            terminal.waiting("slow");
        }
        assertThat(out.toString()).isEqualTo("one\r   \rtwo\r   \rslow · two");
        assertThat(err.toString()).isEqualTo("one\nslow · two\n");
    }

    @Test
    void noColorIsRespected() {
        assertThat(Stream.of(Map.of("TERM", "xterm"), Map.of("NO_COLOR", "1"), Map.of("TERM", "dumb"))
                        .map(Terminal::allowsColour))
                .containsExactly(true, false, false);
    }
}
