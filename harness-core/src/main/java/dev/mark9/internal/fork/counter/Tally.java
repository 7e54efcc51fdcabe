package dev.mark9.internal.fork.counter;

import dev.mark9.internal.fork.worker.protocol.ProgramExit;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One thread's counters, and what instrumented code calls. In a fork this class, {@link Frame} and {@link Site} are part of
 * {@code java.lang}, where every class loader finds them. They run from the JVM's first bytecode on, and all of the JDK calls
 * them, so they call into the JDK only while the thread is muted.
 */
public final class Tally {
    /** Takes the counts of whatever does not count. */
    static final Tally OFF = new Tally();

    /** What {@code finally} blocks may still do once the budget is spent. */
    public static final long GRACE = 10_000;

    private static @Nullable ToLongFunction<Object> sizes;
    private static @Nullable Tally newest;
    /** The latest of those that have counted something which happens only once. */
    private static @Nullable Tally newestOnce;

    private static long calls;
    private static boolean chance;

    /** What has been executed since {@link #site} last changed. The JDK's code adds to it directly. */
    public long bytecodes;

    /** The line of the user's code that is running, or that called what is. */
    Site site;

    public final Site root;
    public @Nullable Tally older;
    /** The methods that it ran and could not count in. */
    public @Nullable String[] leftOut = new String[4];

    /** How much more work the user's methods may do. An eighth of each byte that it allocates is work too, since that must be cleared. */
    public long budget = Long.MAX_VALUE;

    /** Whether it has spent one. */
    public boolean halted;

    /** Whether Mark9 is looking at the user's objects, which may initialise classes that the user's code never needs. */
    public boolean inspecting;

    private int muted = 1;

    /** Its thread's own, if it counts something that happens only once. */
    private @Nullable Tally outer;
    /** The exception that is on its way to a handler. */
    private @Nullable Throwable flying;

    private Tally() {
        root = new Site(null);
        site = root;
    }

    /** Begins counting on the threads that start from now on. Those that are alive count only within a measuring loop. */
    public static void start(ToLongFunction<Object> sizeOf, Thread[] alive) {
        for (Thread thread : alive) {
            register(thread);
        }
        sizes = sizeOf;
        chance = false;
    }

    /** The instrumenter turns a call of this into a read of a field that it adds to {@link Thread}. */
    @SuppressWarnings({"UnusedVariable", "DoNotCallSuggester"})
    private static @Nullable Tally getTally(Thread thread) {
        throw new LinkageError();
    }

    /** And of this into a write. */
    @SuppressWarnings({"UnusedVariable", "DoNotCallSuggester"})
    private static void putTally(Thread thread, Tally tally) {
        throw new LinkageError();
    }

    private static synchronized Tally register(Thread thread) {
        putTally(thread, OFF);
        Tally tally = new Tally();
        tally.older = newest;
        newest = tally;
        putTally(thread, tally);
        return tally;
    }

    private static Tally own() {
        if (sizes == null) {
            return OFF;
        }
        Tally tally = getTally(Thread.currentThread());
        return tally != null ? tally : ofNewThread(Thread.currentThread());
    }

    private static Tally ofNewThread(Thread thread) {
        Tally tally = register(thread);
        String name = thread.getName();
        if (name != null
                && !name.startsWith("mark9-")
                && !name.startsWith("Cleaner-")
                && !name.startsWith("process reaper")) {
            tally.muted = 0;
        }
        return tally;
    }

    /** Where a method that begins now adds its counts. */
    public static Tally current() {
        Tally tally = own();
        if (tally.muted != 0) {
            return OFF;
        } else if (tally.bytecodes > tally.budget && tally.site != tally.root) {
            tally.halt();
        }
        return tally;
    }

    /** Ends the code that has spent its budget. */
    public void halt() {
        moveTo(site);
        budget = Long.MAX_VALUE;
        Error spent = new Error("The work is spent");
        halted = true;
        budget = GRACE;
        throw spent;
    }

    public static boolean isCounting() {
        return current() != OFF;
    }

    /** Stops counting on this thread until what it returns is told to {@link #unmute}. That belongs in a {@code finally}, as any call may overflow the stack. */
    public static Tally mute() {
        Tally tally = own();
        if (tally != OFF) {
            tally.muted++;
        }
        return tally;
    }

    public void unmute() {
        if (this != OFF) {
            muted--;
        }
    }

    /** Something that happens only once begins. It counts even on a muted thread, and in a tally of its own, which this gives. */
    public static Tally beginOnce() {
        Tally outer = mute();
        if (outer == OFF) {
            return OFF;
        }
        try {
            Tally once = new Tally();
            once.outer = outer;
            once.inspecting = outer.inspecting;
            once.muted = outer.inspecting ? 1 : 0;
            putTally(Thread.currentThread(), once);
            return once;
        } finally {
            outer.unmute();
        }
    }

    public void endOnce() {
        if (outer != null) {
            putTally(Thread.currentThread(), outer);
            synchronized (Tally.class) {
                older = newestOnce;
                newestOnce = this;
            }
        }
    }

    /** The latest to have ended since this was last asked; the others follow from {@link #older}. */
    public static synchronized @Nullable Tally takeOnce() {
        Tally taken = newestOnce;
        newestOnce = null;
        return taken;
    }

    /** A measuring loop begins. */
    public static Tally open() {
        Tally tally = own();
        tally.moveTo(tally.root);
        tally.muted = 0;
        return tally;
    }

    /** It ends. */
    public void close() {
        moveTo(root);
        muted = 1;
    }

    /** It has made so many calls. */
    public static synchronized void called(int made) {
        calls += made;
    }

    /** Charges what has been executed to the site that was running. */
    public void moveTo(Site next) {
        site.bytecodes += bytecodes;
        budget -= site == root ? 0 : bytecodes;
        bytecodes = 0;
        site = next;
    }

    /** A test's own code begins. It gives the site to go back to. */
    public Site stepOutside() {
        Site earlier = site;
        moveTo(root);
        return earlier;
    }

    /** Drops what has been counted by every thread that is outside the user's methods. */
    public static synchronized void forget() {
        chance = false;
        Site.frames = 0;
        for (Tally tally = newest; tally != null; tally = tally.older) {
            if (tally.site == tally.root) {
                tally.bytecodes = 0;
                tally.root.bytecodes = 0;
                tally.root.calls = null;
            }
        }
    }

    /** A method of the user's begins. The text describes it, and is the same object each time. */
    public static Frame enter(String method, int segments) {
        Tally tally = current();
        return tally == OFF ? Frame.OFF : tally.site.call(tally, method, segments);
    }

    public static void bulk(long elements) {
        current().bytecodes += elements;
    }

    public static void lock() {
        current().site.locks++;
    }

    public static void made(Object object) {
        ToLongFunction<Object> sizeOf = sizes;
        // This runs while the class is initialised too, when there is no tally at all yet.
        Tally tally = sizeOf == null ? null : current();
        if (sizeOf != null && tally != null && tally != OFF) {
            tally.muted++;
            try {
                tally.site.objects++;
                long size = sizeOf.applyAsLong(object);
                tally.site.bytes += size;
                Observer observer = Observed.observer;
                if (observer != null) {
                    observer.made(object, tally.site);
                }
                tally.budget -= tally.site == tally.root ? 0 : size >> 3;
            } finally {
                tally.muted--;
            }
        }
    }

    /** An array and the arrays in it, to so many levels. */
    public static void madeArrays(Object array, int levels) {
        made(array);
        for (int i = 0; levels > 1 && i < ((Object[]) array).length; i++) {
            madeArrays(((Object[]) array)[i], levels - 1);
        }
    }

    public static void cloned(Object array) {
        made(array);
        bulk(java.lang.reflect.Array.getLength(array));
    }

    /** An exception is thrown, or reaches a handler that will throw it on, such as that of a {@code finally}. */
    @SuppressWarnings("ReferenceEquality")
    public static void thrown(Throwable exception) {
        Tally tally = current();
        if (tally.flying != exception && tally != OFF) {
            tally.flying = exception;
            tally.site.exceptions++;
        }
    }

    /** One reaches a {@code catch}. If the JVM itself threw it, this is its first sign. */
    public static void caught(Throwable exception) {
        thrown(exception);
        current().flying = null;
    }

    /** The clock or an unseeded generator was read, so the counts may depend on chance. */
    public static void chance() {
        chance = true;
    }

    /** Keeps a program's main method from ending the fork that counts it. */
    public static void exiting(int status) {
        String earlier = System.getProperty(ProgramExit.PROPERTY);
        if (earlier != null) {
            System.setProperty(ProgramExit.PROPERTY, earlier.isEmpty() ? Integer.toString(status) : earlier);
            throw new Error("The program has ended");
        }
    }

    @SuppressWarnings("ReferenceEquality") // constants are interned
    public static void leaveOut(String method) {
        Tally tally = current();
        int at = 0;
        while (tally != OFF && tally.leftOut[at] != null && tally.leftOut[at] != method) {
            at++;
        }
        if (tally != OFF && tally.leftOut[at] == null) {
            String[] more = new String[at + 2];
            System.arraycopy(tally.leftOut, 0, more, 0, at);
            more[at] = method;
            tally.leftOut = more;
        }
    }

    /** The latest thread's; the others follow from {@link #older}. */
    public static synchronized @Nullable Tally newest() {
        return newest;
    }

    /** The calls that measuring loops have made since this was last asked. */
    public static synchronized long takeCalls() {
        long made = calls;
        calls = 0;
        return made;
    }

    public static boolean metChance() {
        return chance;
    }

    /** Charges what is pending to the site that is running. */
    public void flush() {
        moveTo(site);
    }
}
