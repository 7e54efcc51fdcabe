package dev.mark9.internal.measure.launch;

import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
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
