package dev.mark9.internal.common.process;

import dev.mark9.internal.fork.worker.monitor.SystemFiles;
import java.nio.file.Path;
import java.util.Optional;

/** What Mark9's own JVM asks of the operating system beyond what Java offers everywhere. Forks ask through {@link SystemFiles}. */
public interface Platform {
    static Platform current() {
        return SystemFiles.areVisible() ? new LinuxPlatform() : new Platform() {};
    }

    /**
     * Starts a tiny process that kills a child, and whatever has that child's variable, unless it is sent a line before its input closes.
     *
     * @return empty where there is none
     */
    default Optional<Process> guard(long pid, String variable) {
        return Optional.empty();
    }

    /** The folder that shows a process's open files and ports; empty where nothing does. */
    default Optional<Path> processFolder(long pid) {
        return Optional.empty();
    }

    /** Whether this process's standard output, which is 1, or its standard error goes to a terminal. From Java 22 to 24 there is a console even if it does not. */
    @SuppressWarnings("SystemConsoleNull")
    default boolean isTerminal(int descriptor) {
        return System.console() != null
                && (Runtime.version().feature() < 22 || Runtime.version().feature() > 24);
    }

    /** Whether it can see what two live forks share. */
    default boolean seesSharing() {
        return processFolder(ProcessHandle.current().pid()).isPresent();
    }
}
