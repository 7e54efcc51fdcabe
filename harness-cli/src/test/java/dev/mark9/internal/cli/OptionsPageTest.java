package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.settings.Option;
import dev.mark9.internal.common.settings.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The manual's page of options is made from the table that defines them. */
class OptionsPageTest {
    private static final String HEAD = """
            # Options

            `mark9 COMMAND --help` says which of these a command takes. [Maven and Gradle](builds.md) have them in camel case. A TIME needs
            its unit, as in `500ms` or `10min`. An option that ends in `...` may be repeated.

            <!-- OptionsPageTest writes this page from the class Options. -->

            | Option | Meaning |
            |---|---|
            """;

    private static String row(Option<?> option) {
        String usage =
                option.flag() + (option.isFlag() ? "" : " " + option.label()) + (option.repeatable() ? "..." : "");
        String meaning = option.description()
                + (option.isFlag() || option.fallback().isEmpty() ? "" : " Default: " + option.fallback() + ".");
        return "| `" + usage + "` | " + meaning.replaceAll("[\\\\*|<]", "\\\\$0") + " |\n";
    }

    @Test
    void thePageIsUpToDate() throws IOException {
        String page = HEAD + Options.all().stream().map(OptionsPageTest::row).collect(Collectors.joining());
        Path fresh = Files.writeString(Path.of("target/options.md"), page);
        assertThat(Manual.text("docs/options.md"))
                .as("docs/options.md, which should be a copy of %s", fresh.toAbsolutePath())
                .isEqualTo(page);
    }
}
