package dev.mark9.internal.worker;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/** A Linux status file that is read again and again without allocating. */
final class ProcFile implements Closeable {
    private final RandomAccessFile file;
    private final byte[] buffer = new byte[512];
    private int length;
    /** Where fields start: after the thread's name, if the file has one, since a name can hold spaces. */
    private int start = -1;

    private ProcFile(RandomAccessFile file) {
        this.file = file;
    }

    /** Opens the file, or returns null where the system does not have it. */
    static @Nullable ProcFile open(String path) {
        try {
            return new ProcFile(new RandomAccessFile(path, "r"));
        } catch (IOException | SecurityException e) {
            return null;
        }
    }

    /** Reads the file afresh; false if it has gone. */
    boolean refresh() {
        try {
            file.seek(0);
            length = file.read(buffer);
        } catch (IOException e) {
            length = 0;
        }
        if (length > 0 && (start < 0 || (start > 0 && buffer[start - 2] != ')'))) {
            int close = length - 1;
            while (close >= 0 && buffer[close] != ')') {
                close--;
            }
            start = close < 0 ? 0 : close + 2;
        }
        return length > 0;
    }

    /** The number in a space-separated field, counted from 0. */
    long field(int index) {
        int at = start;
        for (int skipped = 0; skipped < index && at < length; at++) {
            if (buffer[at] == ' ') {
                skipped++;
            }
        }
        long value = 0;
        for (; at < length && buffer[at] >= '0' && buffer[at] <= '9'; at++) {
            value = value * 10 + buffer[at] - '0';
        }
        return value;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
