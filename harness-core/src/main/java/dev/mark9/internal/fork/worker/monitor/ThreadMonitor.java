package dev.mark9.internal.fork.worker.monitor;

import dev.mark9.internal.fork.worker.protocol.HarnessThreads;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the Linux scheduler's account of every thread in this process. That shows a compilation while it is still under
 * way, which the compilation MXBean does not, and tells the benchmark's own threads from other processes.
 */
final class ThreadMonitor implements Closeable {
    /** HotSpot starts compiler and collector threads as it needs them, and no MXBean counts those. */
    private static final long RESCAN_NANOS = 100_000_000;

    /** Running totals. The compilers' includes their waits. */
    long compilerNanos;

    long helperNanos;
    long runNanos;
    long waitNanos;

    /** False where the system keeps no such account. */
    boolean available;

    private final File tasks;
    private final String measuring;
    private final Map<String, Task> known = new HashMap<>();
    private Task[] open = new Task[0];
    private long scannedAt = System.nanoTime() - RESCAN_NANOS;
    private boolean compilersSeen;

    private static final class Task {
        final @Nullable ProcFile file;
        final boolean compiler;
        final boolean helper;
        long run;
        long waited;

        Task(@Nullable ProcFile file, boolean compiler, boolean helper) {
            this.file = file;
            this.compiler = compiler;
            this.helper = helper;
        }
    }

    /**
     * Watches the threads in a folder such as {@code /proc/self/task}.
     *
     * @param measuring the id of the thread that takes the samples
     */
    ThreadMonitor(File tasks, String measuring) {
        this.tasks = tasks;
        this.measuring = measuring;
    }

    /** Watches this process, for the calling thread. */
    static ThreadMonitor ofCaller() throws IOException {
        return new ThreadMonitor(
                SystemFiles.get("proc/self/task"),
                SystemFiles.get("proc/thread-self").getCanonicalFile().getName());
    }

    boolean seesCompilers() {
        return compilersSeen;
    }

    /** Brings the totals up to date, looking for new threads first if some are known to have started. */
    void update(boolean threadsStarted) throws IOException {
        if (threadsStarted || System.nanoTime() - scannedAt >= RESCAN_NANOS) {
            scan();
        }
        for (Task task : open) {
            ProcFile file = task.file;
            if (file != null && file.refresh()) {
                long ran = file.field(0) - task.run;
                long waited = file.field(1) - task.waited;
                task.run += ran;
                task.waited += waited;
                available |= task.run > 0;
                if (task.compiler) {
                    compilerNanos += ran + waited;
                    compilersSeen |= task.run > 0;
                } else {
                    helperNanos += task.helper ? ran : 0;
                    runNanos += ran;
                    waitNanos += waited;
                }
            }
        }
    }

    private void scan() throws IOException {
        scannedAt = System.nanoTime();
        String[] ids;
        try {
            ids = tasks.list();
        } catch (SecurityException e) {
            return; // the benchmark has installed a security manager
        }
        Map<String, Task> ended = new HashMap<>(known);
        for (String id : ids == null ? new String[0] : ids) {
            if (ended.remove(id) == null) {
                File folder = new File(tasks, id);
                String name = name(folder);
                boolean harness = name.equals(HarnessThreads.LISTENER) || name.equals(HarnessThreads.PAUSE_DETECTOR);
                known.put(
                        id,
                        new Task(
                                harness ? null : ProcFile.open(new File(folder, "schedstat").getPath()),
                                isCompiler(name),
                                !id.equals(measuring)));
            }
        }
        for (Map.Entry<String, Task> entry : ended.entrySet()) {
            known.remove(entry.getKey());
            close(entry.getValue());
        }
        open = known.values().toArray(new Task[0]);
    }

    /** Linux keeps 15 characters. Up to JDK 25 those are a name's first; later JDKs cut out its middle, so only its start is sure. */
    static boolean isCompiler(String name) {
        return name.startsWith("C1 Comp")
                || name.startsWith("C2 Comp")
                || name.startsWith("JVMCI")
                || name.startsWith("JIT Com");
    }

    private static String name(File task) {
        try (InputStream in = new FileInputStream(new File(task, "comm"))) {
            return new String(in.readNBytes(32), StandardCharsets.ISO_8859_1).trim();
        } catch (IOException e) {
            return ""; // the thread has ended
        }
    }

    private static void close(Task task) throws IOException {
        if (task.file != null) {
            task.file.close();
        }
    }

    @Override
    public void close() throws IOException {
        for (Task task : open) {
            close(task);
        }
    }
}
