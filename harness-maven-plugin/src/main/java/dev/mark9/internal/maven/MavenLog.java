package dev.mark9.internal.maven;

import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.measure.launch.Console;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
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

    /** Names the files of a result, even under {@code -q}, which drops the log and with it the table. */
    void sayWhere(List<Path> files) {
        Consumer<String> out = log.isInfoEnabled() ? log::info : System.out::println;
        if (!files.isEmpty()) {
            out.accept("Mark9's result is in "
                    + files.stream().map(Path::toString).collect(Collectors.joining(" and ")) + ".");
        }
    }
}
