package dev.mark9.internal.cli;

import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A test of the packaged jar, with a folder of its own. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
abstract class EndToEnd {
    /** The least that still warms up and measures. */
    static final String BRIEF = "--max-time=300ms";

    /** Noise can make any timed case a likely regression, so a test that is not about the verdict keeps it out of the exit status. */
    static final String NO_GATE = "--report-only=.";

    static final String SMOKE = "--preset=smoke";
    static final String JSON = "--format=json";

    Path folder;
    Cli cli;

    /** The build starts this JVM in a scratch folder. A test that takes it for its own can run commands without a new process. */
    @BeforeEach
    void makeCli(@TempDir Path temporary) {
        folder = Boolean.getBoolean("inScratchFolder") ? Path.of("").toAbsolutePath() : temporary;
        cli = new Cli(folder);
    }

    @AfterEach
    void emptyFolder() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            files.toList().forEach(Workspace::delete);
        }
    }
}
