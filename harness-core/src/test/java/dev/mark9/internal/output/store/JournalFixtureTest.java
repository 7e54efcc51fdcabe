package dev.mark9.internal.output.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.stats.Stats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Journals that releases wrote. They must never be edited. */
class JournalFixtureTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"v1-compare.json.journal", "v1-later-compare.json.journal", "v1-7529d05-compare.json.journal"})
    void anOldJournalOpensWithEveryFork(String name) throws IOException {
        Path file = Path.of("src/test/resources/formats", name);
        List<String> lines = Files.readAllLines(file);
        RunData run = Journal.read(file).result();
        assertThat(run.complete()).isFalse();
        assertThat(run.comparisons())
                .singleElement()
                .satisfies(comparison -> assertThat(comparison.pairs()).isEqualTo(3));
        for (int side = 0; side < 2; side++) {
            CaseData result = run.results().get(side);
            assertThat(result.forks()).hasSize(lines.size() - 1);
            for (int pass = 1; pass < lines.size(); pass++) {
                JsonNode written = Json.MAPPER.readTree(lines.get(pass)).at("/forks/" + side);
                JsonNode read = Json.MAPPER.readTree(
                        Json.MAPPER.writeValueAsString(result.forks().get(pass - 1)));
                written.propertyStream()
                        .filter(field -> !field.getKey().equals("metrics"))
                        .forEach(field -> assertThat(read.get(field.getKey()))
                                .as(field.getKey())
                                .isEqualTo(field.getValue()));
                assertThat(read.at("/metrics/0/total")).isEqualTo(written.at("/metrics/0/total"));
            }
        }
    }

    @Test
    void theJournalOfARunOpensWithEveryFork() {
        CaseData result = Journal.read(Path.of("src/test/resources/formats/v1-7529d05-run.json.journal"))
                .result()
                .results()
                .get(0);
        assertThat(result.forks()).hasSize(3);
        assertThat(result.time().value())
                .isCloseTo(
                        Stats.mean(Stats.of(result.forks(), fork -> fork.times().timeNs())), withinPercentage(1));
    }
}
