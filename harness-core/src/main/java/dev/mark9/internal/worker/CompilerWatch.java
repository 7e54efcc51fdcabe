package dev.mark9.internal.worker;

import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Sees compilation while it is still under way. The compilation MXBean counts a compilation only once it has finished,
 * so a long one would pass for an idle compiler. On Linux, the scheduler's account of the compiler threads shows it;
 * elsewhere the MXBean is all there is.
 */
final class CompilerWatch implements Closeable {
    private static final String TASKS = "/proc/self/task/";
    /** HotSpot starts more compiler threads when the queue is long, so look for new ones now and then. */
    private static final long RESCAN_NANOS = 100_000_000;

    private final Monitors monitors;
    private final Set<String> seen = new HashSet<>();
    private final List<Task> tasks = new ArrayList<>();
    private long scannedAt = System.nanoTime() - RESCAN_NANOS;
    private long finishedMillis;

    private static final class Task {
        final ProcFile file;
        long busyNanos;

        Task(ProcFile file) {
            this.file = file;
        }
    }

    CompilerWatch(Monitors monitors) {
        this.monitors = monitors;
        sinceLastCall();
    }

    /** The nanoseconds that compiler threads have run, or waited to run, since the previous call. */
    long sinceLastCall() {
        if (System.nanoTime() - scannedAt >= RESCAN_NANOS) {
            scan();
        }
        long nanos = 0;
        boolean accounted = false;
        for (Task task : tasks) {
            if (task.file.refresh()) {
                long busy = task.file.field(0) + task.file.field(1);
                nanos += busy - task.busyNanos;
                task.busyNanos = busy;
                accounted |= busy > 0;
            }
        }
        long finished = monitors.jitMillis() - finishedMillis;
        finishedMillis += finished;
        return accounted ? nanos : Math.max(0, finished) * 1_000_000;
    }

    private void scan() {
        scannedAt = System.nanoTime();
        String[] ids;
        try {
            ids = new File(TASKS).list();
        } catch (SecurityException e) {
            return; // the benchmark has installed a security manager
        }
        for (String id : ids == null ? new String[0] : ids) {
            if (seen.add(id) && isCompiler(TASKS.concat(id))) {
                ProcFile file = ProcFile.open(TASKS.concat(id).concat("/schedstat"));
                if (file != null) {
                    tasks.add(new Task(file));
                }
            }
        }
    }

    private static boolean isCompiler(String task) {
        try (InputStream in = new FileInputStream(task.concat("/comm"))) {
            String name = new String(in.readNBytes(32), StandardCharsets.ISO_8859_1);
            return name.contains(" CompilerT") || name.startsWith("JVMCI") || name.startsWith("JIT Compilation");
        } catch (IOException e) {
            return false; // the thread has ended
        }
    }

    @Override
    public void close() throws IOException {
        for (Task task : tasks) {
            task.file.close();
        }
    }
}
