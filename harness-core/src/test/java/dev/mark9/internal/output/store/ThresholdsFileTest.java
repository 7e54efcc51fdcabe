package dev.mark9.internal.output.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.verdict.Thresholds;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdsFileTest {
    @TempDir
    Path folder;

    private Thresholds read(String text, String charset, String... options) throws IOException {
        Files.createDirectories(folder.resolve(".git"));
        Files.writeString(folder.resolve("mark9-thresholds.txt"), text, Charset.forName(charset));
        return new Thresholds(ThresholdsFile.addTo(Settings.parse(List.of(options)), folder.resolve("module")));
    }

    private static CaseId id(String name) {
        return new CaseId("p." + name, Map.of("size", "10"), "new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void theLastMatchCountsAndOptionsComeLast(String charset) throws IOException {
        Thresholds rules = read(
                "\uFEFF# noisy\r\n\r\nParser\t10 %  # JIT\r\n  Parser.big size=10$ 7,5%\r\nGröße 5\r\nNet Report-Only \r\n",
                charset, "--threshold-for=small=1%");
        assertThat(Stream.of("Parser.m", "Parser.big", "Größe.m", "Parser.small", "Other.m")
                        .map(name -> rules.of(id(name))))
                .containsExactly(0.1, 0.075, 0.05, 0.01, 0.02);
        assertThat(Stream.of("Net.m", "Parser.m").map(name -> rules.isReportOnly(id(name))))
                .containsExactly(true, false);
        assertThat(rules.unused(List.of(id("Parser.big"), id("Größe.small"))))
                .extracting(Pattern::pattern)
                .containsExactly("Net");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Parser", "Parser ignore", "10%", "*Parser 10%", "Parser 99999%"})
    void aBadLineIsNamed(String line) {
        assertThatThrownBy(() -> read("A 5%\n" + line, "UTF-8"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("mark9-thresholds.txt, line 2: ");
    }
}
