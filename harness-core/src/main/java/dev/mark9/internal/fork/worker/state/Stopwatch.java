package dev.mark9.internal.fork.worker.state;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The clock of a unit test, which runs only while the project's code does. An agent has that code call it. One thread holds it at a time, so
 * threads that work side by side count once.
 */
@SuppressWarnings("ReferenceEquality")
public final class Stopwatch {
    /** What {@link #takeReported} gives for a benchmark, whose whole call counts. */
    public static final long NONE = -1;

    private static final AtomicBoolean held = new AtomicBoolean();

    /** Not volatile, since the project's hottest methods may read it. A thread always sees whether it is the holder itself. */
    private static @Nullable Thread holder;

    private static long since;
    private static long nanos;
    private static long reported = NONE;

    @SuppressWarnings("unused")
    private static long sink;

    private Stopwatch() {}

    /** A method of the project's begins. It says whether that has started the clock. */
    public static boolean enter() {
        return holder == null && start();
    }

    public static void leave(boolean started) {
        if (started) {
            stop();
        }
    }

    /** An assertion or a mock begins. It says whether that has stopped the clock. */
    public static boolean pause() {
        return stop();
    }

    public static void resume(boolean paused) {
        if (paused) {
            start();
        }
    }

    private static boolean start() {
        if (!held.compareAndSet(false, true)) {
            return false;
        }
        holder = Thread.currentThread();
        since = System.nanoTime();
        return true;
    }

    private static boolean stop() {
        if (holder != Thread.currentThread()) {
            return false;
        }
        nanos += System.nanoTime() - since;
        holder = null;
        held.lazySet(false);
        return true;
    }

    /** Uses a result that the test may ignore, so that the compiler cannot drop the work behind it. */
    public static long keep(long result, boolean started) {
        if (started) {
            sink = result;
        }
        return result;
    }

    public static int keep(int result, boolean started) {
        return (int) keep((long) result, started);
    }

    public static double keep(double result, boolean started) {
        keep(Double.doubleToRawLongBits(result), started);
        return result;
    }

    public static float keep(float result, boolean started) {
        keep(Float.floatToRawIntBits(result), started);
        return result;
    }

    /** How long it has run since this was last asked. The caller is outside the project's code, but another thread may still be in it. */
    public static long lap() {
        stop();
        long lap = nanos;
        nanos = 0;
        if (held.get()) {
            long now = System.nanoTime();
            lap += now - since;
            since = now;
        }
        return Math.max(0, lap);
    }

    /** Says how much of a call is its figure. */
    public static void report(long own) {
        reported = Math.max(0, reported) + own;
    }

    /** The sum of those since this was last asked. */
    public static long takeReported() {
        long sum = reported;
        reported = NONE;
        return sum;
    }
}
