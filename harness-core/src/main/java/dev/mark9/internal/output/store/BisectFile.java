package dev.mark9.internal.output.store;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.settings.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The comparisons that a bisection has made so far, so that an interrupted one need not make them again.
 *
 * @param path in the cache, with a name that stands for the commits, the options and the benchmarks
 */
public record BisectFile(Path path) {
    /** The answers, by a text that stands for the question. */
    public record Steps(Map<String, List<ComparisonData>> comparisons) {}

    /** Empty if there is none, or it cannot be read. */
    public Optional<Steps> read() {
        try {
            Steps steps = Json.MAPPER.readValue(path.toFile(), Steps.class);
            ResultValidator.checkPresent(path, steps);
            return Optional.of(steps);
        } catch (IOException | BadInput e) {
            return Optional.empty();
        }
    }

    public void write(Steps steps) {
        AtomicFile.write(path, out -> Json.MAPPER.writeValue(out, steps));
    }

    public void delete() {
        path.toFile().delete();
    }
}
