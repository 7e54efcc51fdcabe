package dev.mark9.internal.launch;

import dev.mark9.internal.data.Shell;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Starts each worker in a fresh JVM. */
final class ProcessLauncher implements Launcher {
    private final Settings settings;
    private final Workspace workspace;
    private final Set<Case> shown = new HashSet<>();

    /** A case keeps its folder from fork to fork, as it would keep the system's. */
    private final Map<Case, Path> folders = new HashMap<>();

    ProcessLauncher(Settings settings, Workspace workspace) {
        this.settings = settings;
        this.workspace = workspace;
    }

    @Override
    public Fork launch(Case subject, boolean compilerBlackholes, Console console) {
        return launch(subject, compilerBlackholes, Optional.empty(), console);
    }

    @Override
    public Optional<Launcher> isolated() {
        return Optional.of((subject, compilerBlackholes, console) -> launch(
                subject,
                compilerBlackholes,
                Optional.of(folders.computeIfAbsent(subject, key -> workspace.newFile(".tmp"))),
                console));
    }

    private Fork launch(Case subject, boolean compilerBlackholes, Optional<Path> ownFolder, Console console) {
        try {
            List<String> command = new ArrayList<>(ForkCommand.of(subject, compilerBlackholes, workspace));
            if (settings.get(Options.SHOW_COMMAND) && shown.add(subject)) {
                console.say(Shell.line(command));
            }
            ProcessBuilder builder = new ProcessBuilder();
            if (ownFolder.isPresent()) {
                // Before the user's arguments, which may name another.
                command.add(1, "-Djava.io.tmpdir=" + Files.createDirectories(ownFolder.get()));
                Stream.of("TMPDIR", "TEMP", "TMP")
                        .forEach(name ->
                                builder.environment().put(name, ownFolder.get().toString()));
            }
            builder.command(ForkCommand.fit(command, workspace.newFile(".args")));
            settings.find(Options.DIRECTORY).ifPresent(folder -> builder.directory(folder.toFile()));
            Duration timeout = subject.definition()
                    .traits()
                    .modeSettings()
                    .timeout()
                    .filter(own -> !settings.has(Options.TIMEOUT))
                    .orElse(settings.get(Options.TIMEOUT));
            return new ProcessFork(builder, ownFolder, timeout, console);
        } catch (IOException e) {
            throw BadInput.io("Cannot write to the temporary folder", e);
        }
    }
}
