package dev.mark9.internal.maven;

import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.measure.launch.Console;
import java.io.Writer;
import org.apache.maven.plugin.logging.Log;

/** Sends results, progress and the forks' output to Maven's log, a line at a time. */
final class MavenLog extends Writer implements Console {
    private final Log log;
    private final StringBuilder pending = new StringBuilder();

    MavenLog(Log log) {
        this.log = log;
    }

    @Override
    public void say(String line) {
        close();
        Caller.MAVEN.respell(line).lines().forEach(log::info);
    }

    @Override
    public synchronized void output(String text) {
        pending.append(text);
        int end = pending.lastIndexOf("\n") + 1;
        pending.substring(0, end).lines().forEach(log::info);
        pending.delete(0, end);
    }

    @Override
    public void write(char[] text, int from, int length) {
        output(new String(text, from, length));
    }

    @Override
    public void flush() {}

    /** Ends an unfinished line. */
    @Override
    public synchronized void close() {
        if (!pending.isEmpty()) {
            output("\n");
        }
    }
}
