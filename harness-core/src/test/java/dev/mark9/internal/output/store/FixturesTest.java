package dev.mark9.internal.output.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.report.Screen;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that releases wrote. They must never be edited: a new format version adds its own. */
class FixturesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "v1-run.json",
                "v1-compare.json",
                "v1-later-run.json",
                "v1-later-compare.json",
                "v1-7529d05-run.json",
                "v1-7529d05-compare.json"
            })
    void anOldFileOpensWhole(String name) throws IOException {
        Path file = Path.of("src/test/resources/formats", name);
        RunData run = ResultFiles.read(file);
        StringWriter out = new StringWriter();
        Json.write(run, out);
        assertKept(Json.MAPPER.readTree(file.toFile()), Json.MAPPER.readTree(out.toString()), "");
        for (Format format : Format.values()) {
            StringWriter report = new StringWriter();
            Reports.write(run, format, true, Screen.PLAIN, report);
            // Annotations are only for regressions.
            assertThat(report.toString())
                    .contains(
                            format == Format.GITHUB
                                    ? ""
                                    : Labels.method(run.results()
                                            .get(run.results().size() - 1)
                                            .benchmark()));
        }
    }

    private static void assertKept(JsonNode before, JsonNode now, String pointer) {
        if (before.isValueNode()) {
            assertThat(now).as(pointer).isEqualTo(before);
        }
        before.properties()
                .forEach(field ->
                        assertKept(field.getValue(), now.path(field.getKey()), pointer + "/" + field.getKey()));
        for (int i = 0; before.isArray() && i < before.size(); i++) {
            assertKept(before.get(i), now.path(i), pointer + "/" + i);
        }
    }
}
