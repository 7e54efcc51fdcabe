package dev.mark9.internal.cli;

import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.process.Platform;
import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.output.report.Screen;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/** Standard error. On a terminal the status is one line that is redrawn; elsewhere it is a plain line now and then. */
final class Terminal implements Console {
    private static final long PLAIN_INTERVAL_NANOS = 10_000_000_000L;
    private static final int DEFAULT_COLUMNS = 80;
    private static final int LEAST_COLUMNS = 40;
    private static final int MAX_REASONS = 10;

    private final PrintWriter err;
    private final boolean live;
    private final Screen screen;
    private final LongSupplier clock;
    private Caller caller = Caller.CLI;
    private final Set<String> saidReasons = new HashSet<>();
    private String status = "";
    private String waiting = "";
    private String waitedIn = "";
    private int drawn;
    private boolean midLine;
    private long lastLineAt;

    Terminal(PrintWriter err, boolean live, Screen screen, LongSupplier clock) {
        this.err = err;
        this.live = live;
        this.screen = screen;
        this.clock = clock;
        this.lastLineAt = clock.getAsLong() - PLAIN_INTERVAL_NANOS;
    }

    static Terminal ofProcess(Caller caller) {
        Map<String, String> environment = System.getenv();
        Terminal terminal = new Terminal(
                new PrintWriter(
                        new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), StandardCharsets.UTF_8)),
                Platform.current().isTerminal(2) && !"dumb".equals(environment.get("TERM")),
                new Screen(
                        Platform.current().isTerminal(1) && allowsColour(environment),
                        width(environment, Platform.current().isTerminal(1))),
                System::nanoTime);
        terminal.caller = caller;
        return terminal;
    }

    static boolean allowsColour(Map<String, String> environment) {
        return environment.getOrDefault("NO_COLOR", "").isEmpty() && !"dumb".equals(environment.get("TERM"));
    }

    /** The launcher asks a terminal for its width, which Java cannot. */
    static int width(Map<String, String> environment, boolean terminal) {
        String columns = environment.getOrDefault("COLUMNS", "");
        return columns.matches("[1-9]\\d{1,3}")
                ? Math.max(LEAST_COLUMNS, Integer.parseInt(columns))
                : terminal ? DEFAULT_COLUMNS : Screen.PLAIN.width();
    }

    Screen screen() {
        return screen;
    }

    @Override
    public synchronized void say(String line) {
        erase();
        err.print((midLine ? "\n" : "") + caller.respell(line) + "\n");
        midLine = false;
        lastLineAt = clock.getAsLong();
        draw();
    }

    /** Each is said once, and many are counted. */
    @Override
    public synchronized void failing(List<String> reasons) {
        List<String> fresh = reasons.stream().filter(saidReasons::add).toList();
        fresh.stream().limit(MAX_REASONS).forEach(reason -> say("mark9: " + Labels.visible(reason)));
        if (fresh.size() > MAX_REASONS) {
            say("mark9: and " + (fresh.size() - MAX_REASONS) + " more, which the report has");
        }
    }

    @Override
    public synchronized void status(String line) {
        status = line;
        update();
    }

    @Override
    public synchronized void waiting(String line) {
        waiting = line;
        if (!line.isEmpty() && !status.equals(waitedIn)) {
            // A log hears of a fork's first long call at once.
            waitedIn = status;
            lastLineAt -= PLAIN_INTERVAL_NANOS;
        }
        update();
    }

    @Override
    public synchronized void output(String text) {
        erase();
        err.print(text);
        midLine = !text.endsWith("\n");
        err.flush();
    }

    private void update() {
        if (live) {
            erase();
            draw();
        } else if (!status.isEmpty() && clock.getAsLong() - lastLineAt >= PLAIN_INTERVAL_NANOS) {
            say(line());
        }
    }

    private String line() {
        return waiting.isEmpty() ? status : waiting + " · " + status;
    }

    private void draw() {
        if (live && !status.isEmpty()) {
            String line = line().substring(0, Math.min(line().length(), Math.min(DEFAULT_COLUMNS, screen.width()) - 1));
            err.print((midLine ? "\n" : "") + line);
            midLine = false;
            drawn = line.length();
        }
        err.flush();
    }

    private void erase() {
        if (drawn > 0) {
            err.print("\r" + " ".repeat(drawn) + "\r");
            drawn = 0;
        }
    }
}
