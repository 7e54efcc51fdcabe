package dev.mark9.internal.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test of the packaged jar, with a folder of its own. */
abstract class EndToEnd {
    /** The least that still warms up and measures. */
    static final String BRIEF = "--max-time=300ms";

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
