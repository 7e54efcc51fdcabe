package dev.mark9.internal.measure.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.UnaryOperator;

/** Passes a fork's output on, up to a limit, and remembers its end. It reads all of it, so the fork never blocks. */
final class ForkLog {
    private static final int MAX_SHOWN_CHARS = 1 << 20;
    private static final int TAIL_CHARS = 4000;
    private static final int TAIL_LINES = 25;
    /** A child of the fork may hold the pipe open for ever. */
    private static final long DRAIN_MILLIS = 300;

    private final StringBuilder tail = new StringBuilder();
    private final CountingStream source;
    private final Thread pump;
    private final UnaryOperator<String> masking;

    ForkLog(InputStream output, UnaryOperator<String> masking, Console console) {
        this.masking = masking;
        source = new CountingStream(output);
        pump = new Thread(() -> pump(source, console), "mark9-fork-output");
        pump.setDaemon(true);
        pump.start();
    }

    long bytes() {
        return source.count();
    }

    private void pump(InputStream output, Console console) {
        char[] buffer = new char[8192];
        long shown = 0;
        try (Reader reader = new InputStreamReader(output, StandardCharsets.UTF_8)) {
            for (int count; (count = reader.read(buffer)) >= 0; ) {
                remember(buffer, count);
                if (shown < MAX_SHOWN_CHARS) {
                    console.output(masking.apply(new String(buffer, 0, count)));
                    shown += count;
                    if (shown >= MAX_SHOWN_CHARS) {
                        console.output("\n[the rest of this fork's output is left out]\n");
                    }
                }
            }
        } catch (IOException e) {
            // The fork has gone.
        }
    }

    private synchronized void remember(char[] buffer, int count) {
        tail.append(buffer, 0, count).delete(0, Math.max(0, tail.length() - TAIL_CHARS));
    }

    /** The last lines, once the fork has ended. */
    String drain() {
        try {
            pump.join(DRAIN_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        synchronized (this) {
            List<String> lines = masking.apply(tail.toString()).lines().toList();
            return String.join("\n", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
        }
    }
}
