package dev.mark9.internal.common.process;

import dev.mark9.internal.fork.worker.monitor.SystemFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Linux, with its shell and its {@code /proc}. */
final class LinuxPlatform implements Platform {
    /** The pause lets a worker that can still run end its own children first. */
    private static final String GUARD =
            "trap '' INT TERM HUP; read done || { sleep 1; kill -9 \"$1\"; }; for file in $(grep -ls \"$2\" /proc/[0-9]*/environ); do id=${file%/*}; kill -9 \"${id##*/}\"; done";

    @Override
    public Optional<Process> guard(long pid, String variable) {
        try {
            return Optional.of(new ProcessBuilder("/bin/sh", "-c", GUARD, "mark9-guard", Long.toString(pid), variable)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    @Override
    public Optional<Path> processFolder(long pid) {
        return Optional.of(SystemFiles.get("proc/" + pid).toPath());
    }

    @Override
    public boolean isTerminal(int descriptor) {
        try {
            return Files.readSymbolicLink(
                            SystemFiles.get("proc/self/fd/" + descriptor).toPath())
                    .toString()
                    .matches("/dev/(pts/|tty).*");
        } catch (IOException e) {
            return false;
        }
    }
}
