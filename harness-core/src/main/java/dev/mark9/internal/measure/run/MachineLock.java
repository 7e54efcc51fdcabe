package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.measure.launch.Console;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Makes runs on one machine queue, since two at once would measure each other. It is a file lock, which the system
 * releases when its holder dies, behind a lock for this JVM's threads. A thread may take it again while it holds it.
 */
public final class MachineLock implements AutoCloseable {
    private static final ReentrantLock THREADS = new ReentrantLock(true);
    private static final long POLL_MILLIS = 200;

    /** What a run holds that queues behind no other. */
    public static final MachineLock NONE = new MachineLock(false, null);

    private final boolean held;
    private final @Nullable FileChannel file;

    private MachineLock(boolean held, @Nullable FileChannel file) {
        this.held = held;
        this.file = file;
    }

    /**
     * Waits for the machine.
     *
     * @throws BadInput if it is still taken when the wait runs out
     */
    public static MachineLock acquire(Settings settings, Console console) {
        if (settings.get(Options.NO_LOCK)) {
            return NONE;
        }
        long deadline = System.nanoTime() + settings.get(Options.LOCK_WAIT).toNanos();
        try {
            if (!THREADS.tryLock()) {
                announce(console);
                if (!THREADS.tryLock(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                    throw gaveUp();
                }
            }
            try {
                return new MachineLock(true, THREADS.getHoldCount() == 1 ? lockFile(deadline, console) : null);
            } catch (InterruptedException | RuntimeException e) {
                THREADS.unlock();
                throw e;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while waiting for another Mark9 run");
        }
    }

    private static @Nullable FileChannel lockFile(long deadline, Console console) throws InterruptedException {
        Path path = path();
        try {
            FileChannel channel = open(path);
            boolean locked = false;
            try {
                for (int attempt = 0; !tryLock(channel); attempt++) {
                    if (attempt == 0) {
                        announce(console);
                    }
                    if (System.nanoTime() - deadline >= 0) {
                        throw gaveUp();
                    }
                    Thread.sleep(POLL_MILLIS);
                }
                locked = true;
                return channel;
            } finally {
                if (!locked) {
                    channel.close();
                }
            }
        } catch (IOException e) {
            console.say(
                    "Going on without queueing behind other runs: cannot lock " + path + " (" + e.getMessage() + ").");
            return null;
        }
    }

    /** One place for all users where there is one; {@code java.io.tmpdir} often differs between them. */
    private static Path path() {
        String chosen = System.getenv("MARK9_LOCK_FILE");
        if (chosen != null) {
            return Path.of(chosen);
        }
        Path shared = Path.of("/tmp");
        return (Files.isDirectory(shared) ? shared : Path.of(System.getProperty("java.io.tmpdir")))
                .resolve("mark9.lock");
    }

    private static FileChannel open(Path path) throws IOException {
        try {
            Files.createFile(path).toFile().setWritable(true, false);
        } catch (FileAlreadyExistsException e) {
            // Linux refuses to open another user's file in /tmp with the flag that would create it.
        }
        return FileChannel.open(path, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false; // a copy of this class in another class loader holds it
        }
    }

    private static void announce(Console console) {
        console.say("Waiting for another Mark9 run on this machine to finish (--no-lock runs beside it).");
    }

    private static BadInput gaveUp() {
        return new BadInput(
                "Another Mark9 run still has this machine. Try later, raise --lock-wait, or give --no-lock.");
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            if (held) {
                THREADS.unlock();
            }
        }
    }
}
