package dev.mark9.internal.launch;

import dev.mark9.internal.model.Case;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import java.util.List;
import java.util.Optional;

/** Starts a worker for a case. Tests replace it with one that replays. */
public interface Launcher {
    Fork launch(Case subject, boolean compilerBlackholes, Console console);

    /** A launcher that gives each case a temporary folder of its own; empty if workers are not processes. */
    default Optional<Launcher> isolated() {
        return Optional.empty();
    }

    /** A launcher for each of the cases that may be measured at once. */
    default List<Launcher> lanes() {
        return List.of(this);
    }

    /** Real workers: in-process if the settings say so, otherwise in fresh JVMs. */
    static Launcher of(Settings settings, Workspace workspace) {
        return settings.isInProcess()
                ? (subject, compilerBlackholes, console) -> new LocalFork(subject.side())
                : new ProcessLauncher(settings, workspace, CoreSet.forJobs(settings.get(Options.JOBS)));
    }
}
