package dev.mark9.internal.common.process;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A fork's or a build's process, which does not outlive its parent.
 *
 * <p>A worker halts when its channel closes, but halting waits for a safepoint, which a counted loop can put off for
 * seconds. So where the {@link Platform} has one, a second tiny process waits on a pipe from the parent and kills the fork if that
 * pipe ever closes.
 *
 * <p>A process that the benchmark detaches is no descendant any more. It is known by a variable that it inherits.
 */
public final class ChildProcess {
    /** Variables through which the parent's flags and agents would reach a fork. */
    public static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private static final long GUARD_MILLIS = 2000;

    public final Process process;
    private final @Nullable Process guard;

    public ChildProcess(ProcessBuilder builder) throws IOException {
        builder.redirectErrorStream(true);
        String mark = "MARK9_FORK_" + UUID.randomUUID().toString().replace("-", "");
        builder.environment().put(mark, "1");
        process = builder.start();
        guard = Platform.current().guard(process.pid(), mark).orElse(null);
    }

    /** Whether it ended within the time. */
    public boolean await(long millis) {
        return await(process, millis);
    }

    private static boolean await(Process process, long millis) {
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

    /** Asks it to exit. What it returns gives it a moment for that, then ends it and whatever it started. */
    public Runnable ending(Runnable ask, long graceMillis) {
        List<ProcessHandle> descendants =
                process.isAlive() ? process.descendants().toList() : List.of();
        ask.run();
        return () -> end(descendants, graceMillis);
    }

    private void end(List<ProcessHandle> descendants, long graceMillis) {
        if (!await(graceMillis)) {
            // Through the handle, because Process.destroy would close the pipe with the last output still in it.
            process.toHandle().destroyForcibly();
            await(5000);
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
        if (guard != null && guard.isAlive()) {
            try (OutputStream pipe = guard.getOutputStream()) {
                pipe.write('\n');
            } catch (IOException e) {
                // It has gone already.
            }
            await(guard, GUARD_MILLIS);
            guard.destroyForcibly();
        }
    }
}
