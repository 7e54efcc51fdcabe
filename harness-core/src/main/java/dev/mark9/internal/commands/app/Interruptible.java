package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.process.Shutdown;
import dev.mark9.internal.measure.launch.Console;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A command's console. It remembers the latest part of the result, and falls silent once the JVM shuts down. */
final class Interruptible implements Console {
    private final Console console;
    private volatile @Nullable Supplier<RunData> latest;

    Interruptible(Console console) {
        this.console = console;
    }

    /** What was known before the shutdown began; empty if nothing was. */
    Optional<RunData> known() {
        return Optional.ofNullable(latest).map(Supplier::get);
    }

    private Console open() {
        return Shutdown.hasBegun() ? SILENT : console;
    }

    @Override
    public void measured(Supplier<RunData> soFar) {
        Shutdown.check();
        latest = soFar;
        console.measured(soFar);
    }

    @Override
    public void say(String line) {
        open().say(line);
    }

    @Override
    public void progress(String line) {
        open().progress(line);
    }

    @Override
    public void status(String line) {
        open().status(line);
    }

    @Override
    public void waiting(String line) {
        open().waiting(line);
    }

    @Override
    public void counted(Counted counts) {
        open().counted(counts);
    }

    @Override
    public void output(String text) {
        open().output(text);
    }
}
