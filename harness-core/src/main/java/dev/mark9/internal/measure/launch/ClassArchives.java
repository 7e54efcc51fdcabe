package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.process.ChildProcess;
import dev.mark9.internal.common.process.JvmCommand;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.Preload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Class data archives of the worker and of the JDK's classes that it uses, which shorten a fork's start. No class of the
 * user's is in them, so those load as they would anywhere.
 */
final class ClassArchives {
    /** Making an archive takes about as long as this many forks save by it, so a short run makes none. */
    static final int FORKS_WITHOUT = 10;

    private static final long DUMP_MILLIS = 20_000;

    private final Workspace workspace;
    private final Map<Path, Integer> launches = new HashMap<>();
    private final Map<Path, List<String>> arguments = new HashMap<>();

    ClassArchives(Workspace workspace) {
        this.workspace = workspace;
    }

    /** The JVM arguments for the next fork of a case. */
    synchronized List<String> argumentsFor(Case subject) throws IOException {
        Path java = subject.side().java();
        if (!ForkCommand.startsPlainly(subject) || launches.merge(java, 1, Integer::sum) <= FORKS_WITHOUT) {
            return List.of();
        }
        if (!arguments.containsKey(java)) {
            arguments.put(java, dump(java));
        }
        return arguments.getOrDefault(java, List.of());
    }

    /** A JVM that cannot make an archive does without. */
    private List<String> dump(Path java) throws IOException {
        Path archive = workspace.newFile(".jsa");
        List<String> command = new ArrayList<>(List.of(
                java.toString(),
                "-XX:ArchiveClassesAtExit=" + archive,
                "-cp",
                workspace.workerJar().toString(),
                Preload.class.getName()));
        Workspace.workerClosure().keySet().forEach(name -> command.add(name.replace('/', '.')));
        ChildProcess child = new JvmCommand(command, Optional.empty(), Map.of())
                .start(workspace.newFile(".log"), workspace.newFile(".args"));
        child.ending(() -> {}, DUMP_MILLIS).run();
        boolean made = !child.process.isAlive() && child.process.exitValue() == 0 && Files.exists(archive);
        return made ? List.of("-XX:SharedArchiveFile=" + archive, "-Xlog:cds*=off") : List.of();
    }
}
