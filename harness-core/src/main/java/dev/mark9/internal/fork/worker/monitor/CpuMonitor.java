package dev.mark9.internal.fork.worker.monitor;

import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** How much of this process's cores goes to other processes, from Linux's totals. Those move in steps of 10 ms. */
final class CpuMonitor implements Closeable {
    /** The unit of the times in {@code /proc}, which Linux keeps the same on every machine. */
    static final long TICK_NANOS = 10_000_000;

    /** In a process's {@code stat}: its user and system time, and then those of its ended children. */
    static final int OWN_TIME = 11;

    private static final int IDLE = 4;
    private static final int LINE_BYTES = 160;

    private final BitSet allowed;
    private final @Nullable ProcFile machine;
    private final @Nullable ProcFile process;

    CpuMonitor(File proc) {
        allowed = allowedCores(new File(proc, "self/status"));
        machine = ProcFile.open(new File(proc, "stat").getPath(), LINE_BYTES * (allowed.length() + 1));
        process = ProcFile.open(new File(proc, "self/stat").getPath());
    }

    private static BitSet allowedCores(File status) {
        BitSet cores = new BitSet();
        String key = "Cpus_allowed_list:";
        try (InputStream in = new FileInputStream(status)) {
            String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            int at = text.indexOf(key);
            for (String range : at < 0
                    ? new String[0]
                    : text.substring(at + key.length(), text.indexOf('\n', at))
                            .trim()
                            .split(",", -1)) {
                String[] ends = range.split("-", -1);
                cores.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
            }
        } catch (IOException | SecurityException e) {
            // Not Linux.
        }
        return cores;
    }

    /** A running total of the time that the cores were neither idle nor this process's, up to a constant; empty if unknown. */
    OptionalLong foreignNanos(long nanoTime) {
        if (machine == null || process == null || !machine.refresh() || !process.refresh()) {
            return OptionalLong.empty();
        }
        long total = 0;
        int cores = 0;
        while (machine.nextLine() && machine.startsWith('c', 'p')) {
            if (allowed.get((int) machine.numberAt("cpu".length()))) {
                total += nanoTime - TICK_NANOS * (machine.field(IDLE) + machine.field(IDLE + 1));
                cores++;
            }
        }
        for (int field = OWN_TIME; field < OWN_TIME + 4; field++) {
            total -= TICK_NANOS * process.field(field);
        }
        return cores == 0 ? OptionalLong.empty() : OptionalLong.of(total);
    }

    @Override
    public void close() throws IOException {
        ProcFile.closeAll(machine, process);
    }
}
