package dev.mark9.internal.fork.worker.monitor;

import dev.mark9.internal.fork.worker.protocol.Load;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalLong;

/** Works out each turn's {@link Load} and compiler time. Owned by the thread that made it. */
public final class LoadMonitor implements Closeable {
    /** Helpers that work less than one part in this many of a turn are not worth reading the totals of the process and the machine for. */
    private static final int IDLE_HELPERS = 20;

    private final Monitors monitors;
    private final ThreadMonitor threads = ThreadMonitor.ofCaller();
    private final CpuMonitor cpus = new CpuMonitor(SystemFiles.get("proc"));
    private final int cores = Runtime.getRuntime().availableProcessors();
    private final PauseDetector pauses;
    private boolean helped = true;
    private long started;
    private long compilerNanos;
    private long jitMillis;
    private long gcMillis;
    private long markedAt = System.nanoTime();
    private long idleNanos;
    private long backgroundNanos;
    private OptionalLong foreign = OptionalLong.empty();

    public LoadMonitor(Monitors monitors) throws IOException {
        this.monitors = monitors;
        pauses = new PauseDetector(monitors);
        pauses.start();
    }

    /** Whether any Java thread has started since the last look. */
    private boolean look() throws IOException {
        long before = started;
        started = monitors.threadsStarted();
        threads.update(started != before);
        markedAt = System.nanoTime();
        return started != before;
    }

    /** Forgets what happened before, such as the set-up. */
    public void reset() throws IOException {
        look();
        compilerNanos();
        pauses.drain();
    }

    public void beginTurn() throws IOException {
        pauses.watch();
        long endedAt = markedAt;
        long helpers = threads.helperNanos;
        look();
        idleNanos = markedAt - endedAt;
        backgroundNanos = threads.helperNanos - helpers;
        foreign = helped ? cpus.foreignNanos(markedAt) : OptionalLong.empty();
    }

    public Load endTurn() throws IOException {
        long beganAt = markedAt;
        long helpers = threads.helperNanos;
        long run = threads.runNanos;
        long waited = threads.waitNanos;
        // A thread that has come and gone leaves no account, and may have worked all through the turn.
        long unseen = look() ? markedAt - beganAt : 0;
        long helperNanos = Math.max(unseen, threads.helperNanos - helpers);
        long paused = monitors.gcMillis() - gcMillis;
        gcMillis += paused;
        helped = IDLE_HELPERS * (helperNanos - paused * 1_000_000 * cores) > markedAt - beganAt;
        // A pool's threads meet the new pages of a growing heap too.
        monitors.allFaults = helped;
        OptionalLong foreignNow = foreign.isPresent() ? cpus.foreignNanos(markedAt) : foreign;
        if (!threads.available) {
            return new Load(
                    Signal.ABSENT,
                    Signal.ABSENT,
                    idleNanos,
                    Signal.ABSENT,
                    Signal.ABSENT,
                    Signal.ABSENT,
                    pauses.drain(),
                    cores);
        }
        return new Load(
                helperNanos,
                backgroundNanos,
                idleNanos,
                threads.runNanos - run,
                threads.waitNanos - waited,
                // Rounding can make it negative. It stays so, that sums come out right, and is only kept apart from
                // ABSENT.
                foreignNow.isPresent() ? (foreignNow.getAsLong() - foreign.orElse(0)) & ~1L : Signal.ABSENT,
                pauses.drain(),
                cores);
    }

    /** How long compiler threads have run, or waited to run, since the previous call. Without Linux, finished compilations count. */
    public long compilerNanos() {
        long nanos = threads.compilerNanos - compilerNanos;
        long millis = monitors.jitMillis() - jitMillis;
        compilerNanos += nanos;
        jitMillis += millis;
        return threads.seesCompilers() ? nanos : Math.max(0, millis) * 1_000_000;
    }

    @Override
    public void close() throws IOException {
        pauses.close();
        cpus.close();
        threads.close();
    }
}
