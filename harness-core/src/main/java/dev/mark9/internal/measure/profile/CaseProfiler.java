package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One way to profile a case in an extra fork. */
interface CaseProfiler {
    /** For how long a steady state is watched. */
    long NANOS = 2_000_000_000;

    /** What a profiler is given. */
    interface Target {
        Case subject();

        Workspace workspace();

        /** Starts a fork of the case with further arguments for its JVM. It has async-profiler on its class path if the profiler uses that. */
        ProfiledFork launch(List<String> jvmArgs);

        /** Where to keep a file of this case's with such an ending. */
        Path file(String ending);
    }

    /**
     * Tries what it needs, before anything is measured.
     *
     * @return what it will lack, as a sentence; empty if nothing
     * @throws BadInput if it can give nothing at all
     */
    default String check(Target target) throws IOException {
        return "";
    }

    List<Profile> profile(Target target) throws IOException;
}
