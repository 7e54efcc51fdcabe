package dev.mark9.internal.commands.api;

import dev.mark9.internal.measure.launch.Console;
import java.util.function.Consumer;

/** Passes on notices and the forks' output, but not progress, which would clutter a test's log. */
public record QuietConsole(Consumer<String> sink) implements Console {
    @Override
    public void say(String line) {
        sink.accept(line + System.lineSeparator());
    }

    @Override
    public void progress(String line) {}

    @Override
    public void output(String text) {
        sink.accept(text);
    }
}
