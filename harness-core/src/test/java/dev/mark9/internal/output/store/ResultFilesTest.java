package dev.mark9.internal.output.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mark9.internal.Copies;
import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Format;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Traits;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.judge.schedule.Pass;
import dev.mark9.internal.judge.verdict.StoredComparison;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.report.Screen;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResultFilesTest {
    private static final RunData RUN =
            new SimulatedMachine().compare(Workload.of(100), Workload.of(110), "--preset=quick", "--forks=3");

    @TempDir
    Path folder;

    private static String json(RunData run) throws IOException {
        StringWriter out = new StringWriter();
        Json.write(run, out);
        return out.toString();
    }

    private RunData read(byte[] bytes) throws IOException {
        return ResultFiles.read(Files.write(folder.resolve("result.json"), bytes));
    }

    private RunData read(String text) throws IOException {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void theContractsFieldsAreThere() throws IOException {
        JsonNode root = Json.MAPPER.readTree(json(RUN));
        assertThat(Stream.of(
                        "/formatVersion",
                        "/environment/javaVersion",
                        "/settings/threshold",
                        "/run/seed",
                        "/results/0/params",
                        "/results/0/timeNs/low",
                        "/results/0/withGcNs",
                        "/results/0/rawNs",
                        "/results/0/bytesPerOp",
                        "/results/0/elapsedSeconds",
                        "/results/0/warnings",
                        "/results/1/forks/2/discards/gc",
                        "/comparisons/0/params",
                        "/comparisons/0/ratio/high"))
                .allMatch(pointer -> !root.at(pointer).isMissingNode());
        assertThat(Stream.of("/results/0/benchmark", "/results/0/status", "/comparisons/0/verdict")
                        .map(pointer -> root.at(pointer).asText()))
                .containsExactly("pkg.Bench.m0", "ok", "slower");
    }

    @Test
    void aTestThatWasTimedAndNotCountedOpens(@TempDir Path temporary) throws IOException {
        RunData run = new SimulatedMachine().compare(Workload.of(100), Workload.of(100));
        Path file = Files.writeString(
                temporary.resolve("tests.json"), json(Copies.with(run, Map.of("settings", Map.of("tests", true)))));
        assertThat(ResultFiles.read(file).ofTests()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileSurvivesBeingSavedAgain(String charset) throws IOException {
        String json = json(RUN);
        for (String mark : List.of("", "\uFEFF")) {
            assertThat(json(read((mark + json.replace("\n", "\r\n")).getBytes(charset))))
                    .isEqualTo(json);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"name\": 1}|no formatVersion", "{\"results\": 7, \"formatVersion\": 2}|format version 2",
                        "{\"formatVersion\": 1}|is missing",
                "{\"formatVersion\": 1, \"results\": [|cut short",
                        "{\"formatVersion\": 1, \"results\": 7}|value of results", "<html>|not valid JSON"
            })
    void aBadFileIsNamedWithItsFault(String text, String fault) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(BadInput.class).hasMessageContainingAll("result.json", fault);
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> read("{\"x\":" + "[".repeat(100_000)))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("nests deeper");
    }

    @Test
    void aDamagedFileIsReportedOrBadInput() throws IOException {
        JsonNode original = Json.MAPPER.readTree(json(RUN));
        List<String> replacements =
                List.of("null", "0", "-1", "1e999", "\"\"", "\"NaN\"", "[]", "{}", "[null]", "99999");
        Random random = new Random(5);
        for (int i = 0; i < 400; i++) {
            JsonNode root = original.deepCopy();
            List<ObjectNode> objects = new ArrayList<>();
            collect(root, objects);
            ObjectNode victim = objects.get(random.nextInt(objects.size()));
            String field = victim.properties().stream()
                    .skip(random.nextInt(victim.size()))
                    .findFirst()
                    .orElseThrow()
                    .getKey();
            String replacement = replacements.get(random.nextInt(replacements.size()));
            victim.put(field, "REPLACE");
            Throwable thrown = catchThrowable(() -> {
                RunData run = read(root.toString().replace("\"REPLACE\"", replacement));
                for (Format format : Format.values()) {
                    Reports.write(run, format, true, Screen.PLAIN, Writer.nullWriter());
                }
                Reports.text(new StoredComparison(run, RUN, Settings.DEFAULTS).compare(RUN.run(), name -> true));
            });
            assertThat(thrown == null || thrown instanceof BadInput)
                    .as("%s = %s: %s", field, replacement, thrown)
                    .isTrue();
        }
    }

    private static void collect(JsonNode node, List<ObjectNode> objects) {
        if (node instanceof ObjectNode object && !object.isEmpty()) {
            objects.add(object);
        }
        node.forEach(child -> collect(child, objects));
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNoOther() throws IOException {
        Path file = Files.writeString(folder.resolve("old.json"), "old");
        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write("half");
                    throw new IOException("No space left on device");
                }))
                .hasMessageContainingAll("old.json", "No space left");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("old.json");
    }

    @Test
    void aJournalCutAnywhereGivesItsWholePasses() throws IOException {
        SimulatedMachine machine = new SimulatedMachine();
        List<Pass> passes = new ArrayList<>();
        RunData whole = machine.run(
                Plan.of(List.of(new ComparisonGroup(List.of(machine.caseOf(Workload.of(100), Traits.PLAIN))))),
                Command.RUN,
                passes::add,
                "--forks=3");
        Path path = Journal.beside(folder.resolve("r.json"));
        try (Journal journal =
                new Journal(folder.resolve("r.json"), machine.runPlan, passes.subList(0, 1), line -> {})) {
            passes.subList(1, 3).forEach(journal::append);
        }
        assertThat(json(Journal.read(path).result())).isEqualTo(json(whole));
        byte[] bytes = Files.readAllBytes(path);
        RunData partial = Journal.read(Files.write(path, Arrays.copyOf(bytes, bytes.length - 100)))
                .result();
        assertThat(partial.complete()).isFalse();
        assertThat(partial.results().get(0).forks()).hasSize(2);
    }
}
