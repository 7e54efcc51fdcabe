package dev.mark9.internal.measure.impact;

import dev.mark9.internal.define.discovery.ClassPath;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.measure.launch.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Notes what one fork looks for and reads. */
final class AccessWatch {
    private static final List<Path> SYSTEM =
            Stream.of("/proc", "/sys", "/dev").map(Path::of).toList();

    private final Workspace workspace;
    private final Path agent;
    private final Path log;

    /** Prepares a watch, given the jar of the {@link AccessAgent}. */
    AccessWatch(Workspace workspace, Path agent) {
        this.workspace = workspace;
        this.agent = agent;
        log = workspace.newFile(".accesses");
    }

    List<String> jvmArgs() {
        return List.of("-Xbootclasspath/a:" + agent, "-javaagent:" + agent + "=" + log);
    }

    /** What the fork read; empty if it could not be watched. */
    Optional<Accesses> read(Side side, ChangedFiles changed) {
        try {
            Path jdk = side.java().toRealPath().resolveSibling("..").normalize();
            return Accesses.parse(
                    Files.readString(log),
                    ClassPath.expand(side.classPath()),
                    changed::knows,
                    file -> workspace.holds(file)
                            || file.startsWith(jdk)
                            || SYSTEM.stream().anyMatch(file::startsWith));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }
}
