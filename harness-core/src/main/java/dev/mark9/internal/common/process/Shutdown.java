package dev.mark9.internal.common.process;

import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;

/**
 * The JVM's shutdown, as after SIGTERM or Ctrl-C. It ends the forks and deletes the workspace under the threads that are still at
 * work, so whatever goes wrong from then on is its doing, and must be neither reported nor recorded.
 */
public final class Shutdown {
    /** A signal to the whole process group reaches the children a moment before this JVM's shutdown begins. */
    private static final long SIGNAL_NANOS = 200_000_000;

    private Shutdown() {}

    /** Something to do if the JVM shuts down before it is closed. */
    public interface Hook extends AutoCloseable {
        @Override
        void close();
    }

    public static Hook hook(String name, Runnable action) {
        Thread thread = new Thread(action, name);
        try {
            Runtime.getRuntime().addShutdownHook(thread);
        } catch (IllegalStateException e) {
            throw stopped();
        }
        return () -> remove(thread);
    }

    public static boolean hasBegun() {
        return !remove(Thread.currentThread());
    }

    /** Returns false once it is too late. */
    private static boolean remove(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
            return true;
        } catch (IllegalStateException e) {
            return false;
        }
    }

    /**
     * Ends the caller's work if the shutdown has begun.
     *
     * @throws CancellationException if it has
     */
    public static void check() {
        if (hasBegun()) {
            throw stopped();
        }
    }

    /** Does the same when a child process has ended unasked, perhaps by a signal that this JVM is about to get too. */
    public static void checkAfterChild() {
        LockSupport.parkNanos(SIGNAL_NANOS);
        check();
    }

    private static CancellationException stopped() {
        return new CancellationException("The JVM is shutting down");
    }
}
