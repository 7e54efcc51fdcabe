package dev.mark9.internal.fork;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A fork's process, which does not outlive its parent.
 *
 * <p>A worker halts when its channel closes, but halting waits for a safepoint, which a counted loop can put off for
 * seconds. So where there is a shell, a second tiny process waits on a pipe from the parent and kills the fork if that
 * pipe ever closes.
 */
final class Child {
    private static final Path SHELL = Path.of("/bin/sh");
    /** The pause lets a worker that can still run end its own children first. */
    private static final String GUARD = "trap '' INT TERM HUP; read done || { sleep 1; kill -9 \"$1\"; }";

    final Process process;
    private final @Nullable Process guard;

    Child(ProcessBuilder builder) throws IOException {
        builder.redirectErrorStream(true);
        ForkCommand.OPTION_VARIABLES.forEach(builder.environment()::remove);
        process = builder.start();
        guard = guard(process.pid());
    }

    private static @Nullable Process guard(long pid) {
        try {
            return new ProcessBuilder(SHELL.toString(), "-c", GUARD, "mark9-guard", Long.toString(pid))
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            return null;
        }
    }

    /** Whether it ended within the time. */
    boolean await(long millis) {
        boolean interrupted = Thread.interrupted();
        try {
            return process.waitFor(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
            return false;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Gives it a moment to exit once it has been asked to, then ends it and whatever it started. */
    void end(Runnable ask, long graceMillis) {
        List<ProcessHandle> descendants =
                process.isAlive() ? process.descendants().toList() : List.of();
        ask.run();
        if (!await(graceMillis)) {
            // Through the handle, because Process.destroy would close the pipe with the last output still in it.
            process.toHandle().destroyForcibly();
            await(5000);
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
        if (guard != null) {
            guard.destroyForcibly();
        }
    }
}
