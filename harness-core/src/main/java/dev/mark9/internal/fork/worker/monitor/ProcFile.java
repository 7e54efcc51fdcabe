package dev.mark9.internal.fork.worker.monitor;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/** A Linux status file that is read again and again without allocating. */
final class ProcFile implements Closeable {
    private final RandomAccessFile file;
    private final byte[] buffer;
    private int length;
    /** Where fields start: after the thread's name, if the file has one, since a name can hold spaces. */
    private int start = -1;

    /** Where the current line starts, in a file of several. */
    private int line;

    private ProcFile(RandomAccessFile file, int capacity) {
        this.file = file;
        buffer = new byte[capacity];
    }

    /** Opens the file, or returns null where the system does not have it. */
    static @Nullable ProcFile open(String path) {
        return open(path, 512);
    }

    /** Likewise, to read at most so many bytes of it. */
    static @Nullable ProcFile open(String path, int capacity) {
        try {
            return new ProcFile(new RandomAccessFile(path, "r"), capacity);
        } catch (IOException | SecurityException e) {
            return null;
        }
    }

    /** Reads the file afresh; false if it has gone. */
    boolean refresh() {
        line = 0;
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
        int at = start + line;
        for (int skipped = 0; skipped < index && at < length; at++) {
            if (buffer[at] == ' ') {
                skipped++;
            }
        }
        return numberAt(at - line);
    }

    /** The number that begins so many characters into the line. */
    long numberAt(int offset) {
        long value = 0;
        for (int at = line + offset; at < length && buffer[at] >= '0' && buffer[at] <= '9'; at++) {
            value = value * 10 + buffer[at] - '0';
        }
        return value;
    }

    /** Moves on to the next line; false if there is none. */
    boolean nextLine() {
        while (line < length && buffer[line] != '\n') {
            line++;
        }
        return ++line < length;
    }

    boolean startsWith(char first, char second) {
        return line + 1 < length && buffer[line] == first && buffer[line + 1] == second;
    }

    static void closeAll(@Nullable ProcFile... files) throws IOException {
        for (ProcFile each : files) {
            if (each != null) {
                each.close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
