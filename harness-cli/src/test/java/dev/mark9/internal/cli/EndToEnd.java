package dev.mark9.internal.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test of the packaged jar, with a folder of its own. */
abstract class EndToEnd {
    /** The least that still warms up and measures. */
    static final String BRIEF = "--max-time=300ms";

    /** Noise can make any timed case a likely regression, so a test that is not about the verdict keeps it out of the exit status. */
    static final String NO_GATE = "--report-only=.";

    static final String SMOKE = "--preset=smoke";
    static final String JSON = "--format=json";

    @TempDir
    Path folder;

    Cli cli;

    @BeforeEach
    void makeCli() {
        cli = new Cli(folder);
    }
}
