package dev.mark9.internal.fork;

import dev.mark9.internal.data.Shell;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Starts a worker for a case. Tests replace it with one that replays. */
public interface Launcher {

    Fork launch(Case subject, boolean compilerBlackholes, Console console);

    /** Real workers: in-process if the settings say so, otherwise in fresh JVMs. */
    static Launcher of(Settings settings, Workspace workspace) {

        Set<Case> shown = new HashSet<>();
        return (subject, compilerBlackholes, console) -> {
            if (settings.isInProcess()) {
                return new LocalFork(subject.side());
            }
            try {
                List<String> command = ForkCommand.of(subject, compilerBlackholes, workspace);
                if (settings.get(Options.SHOW_COMMAND) && shown.add(subject)) {
                    console.say(Shell.line(command));
                }
                ProcessBuilder builder = new ProcessBuilder(ForkCommand.fit(command, workspace.newFile(".args")));

                settings.find(Options.DIRECTORY).ifPresent(folder -> builder.directory(folder.toFile()));
                Duration timeout = subject.definition()
                        .traits()
                        .regimen()
                        .timeout()
                        .filter(own -> !settings.has(Options.TIMEOUT))
                        .orElse(settings.get(Options.TIMEOUT));
                return new ProcessFork(builder, timeout, console);
            } catch (IOException e) {
                throw BadInput.io("Cannot write to the temporary folder", e);
            }
        };
    }
}
