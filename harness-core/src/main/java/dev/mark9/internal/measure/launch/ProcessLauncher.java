package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.process.ChildProcess;
import dev.mark9.internal.common.process.JvmCommand;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Starts each worker in a fresh JVM. */
final class ProcessLauncher implements Launcher {
    private final Settings settings;
    private final Workspace workspace;
    private final ClassArchives archives;
    private final BulkWarmup warmup;
    private final Set<Case> shown = ConcurrentHashMap.newKeySet();

    /** A case keeps its folder from fork to fork, as it would keep the system's. */
    private final Map<String, Path> folders = new ConcurrentHashMap<>();

    private final List<CoreSet> coreSets;

    /**
     * Makes a launcher, which itself uses the first set of cores.
     *
     * @param coreSets one for each lane
     */
    ProcessLauncher(Settings settings, Workspace workspace, List<CoreSet> coreSets) {
        this.coreSets = coreSets;
        this.settings = settings;
        this.workspace = workspace;
        archives = new ClassArchives(workspace);
        warmup = new BulkWarmup(settings);
    }

    @Override
    public Fork launch(Case subject, boolean compilerBlackholes, Console console) {
        return lanes().get(0).launch(subject, compilerBlackholes, console);
    }

    @Override
    public List<Launcher> lanes() {
        return coreSets.stream().<Launcher>map(Lane::new).toList();
    }

    private final class Lane implements Launcher {
        private final CoreSet cores;

        Lane(CoreSet cores) {
            this.cores = cores;
        }

        @Override
        public Fork launch(Case subject, boolean compilerBlackholes, Console console) {
            // Cases in different lanes are kept apart as the sides of a comparison are.
            return start(subject, compilerBlackholes, cores, coreSets.size() > 1, console);
        }

        @Override
        public Optional<Launcher> isolated() {
            return Optional.of(
                    (subject, compilerBlackholes, console) -> start(subject, compilerBlackholes, cores, true, console));
        }
    }

    private ChildProcess start(JvmCommand jvm, CoreSet cores) {
        try {
            return jvm.start(cores::confine, workspace.newFile(".args"));
        } catch (IOException e) {
            throw new ForkFailed(new Failure("the JVM could not be started: " + e.getMessage(), "", ""));
        }
    }

    private Fork start(Case subject, boolean compilerBlackholes, CoreSet cores, boolean isolated, Console console) {
        Optional<Path> ownFolder = isolated
                ? Optional.of(folders.computeIfAbsent(subject.label(), key -> workspace.newFile(".tmp")))
                : Optional.empty();
        try {
            List<String> command = new ArrayList<>(ForkCommand.of(subject, compilerBlackholes, workspace));
            command.addAll(1, cores.jvmArgs());
            if (settings.get(Options.SHOW_COMMAND) && shown.add(subject)) {
                console.say(Shell.line(cores.confine(command)));
            }
            command.addAll(1, archives.argumentsFor(subject));
            Map<String, String> environment =
                    new HashMap<>(subject.side().ofTests().environment());
            if (ownFolder.isPresent()) {
                // Before the user's arguments, which may name another.
                command.add(1, "-Djava.io.tmpdir=" + Files.createDirectories(ownFolder.get()));
                Stream.of("TMPDIR", "TEMP", "TMP")
                        .forEach(name ->
                                environment.putIfAbsent(name, ownFolder.get().toString()));
            }
            JvmCommand jvm = new JvmCommand(
                    command, subject.side().directory().or(() -> settings.find(Options.DIRECTORY)), environment);
            Duration timeout = subject.definition()
                    .traits()
                    .modeSettings()
                    .timeout()
                    .filter(own -> !settings.has(Options.TIMEOUT))
                    .orElse(settings.get(Options.TIMEOUT));
            Fork fork = new ProcessFork(start(jvm, cores), jvm.masking(), ownFolder, timeout, console);
            try {
                warmup.run(fork, subject);
            } catch (RuntimeException e) {
                fork.close();
                throw e;
            }
            return fork;
        } catch (IOException e) {
            throw BadInput.io("Cannot write to the temporary folder", e);
        }
    }
}
