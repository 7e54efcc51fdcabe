package dev.mark9;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Consumes values, so that the JIT must compute them. Declare one as a parameter of a {@link Benchmark} that has more
 * than one result. An instance belongs to one thread.
 */
public final class Blackhole {
    /**
     * Whether the JIT has been told to treat {@code vanish} as a use of its argument that costs nothing. Only a fork
     * that was started with that command has the property; without the command the calls would be dropped.
     */
    private static final boolean COMPILER = Boolean.getBoolean("dev.mark9.compilerBlackholes");

    /** Rare enough to cost nothing, yet frequent enough that the JIT's profile always sees the store. */
    private static final int ESCAPE_MASK = 1023;

    private static volatile long burnSeed = System.nanoTime();

    @SuppressWarnings("unused") // written through Store.BITS
    private long bits;

    private int objects;
    private @Nullable Object escaped;

    /** Makes one, for calling a benchmark method from a test. */
    public Blackhole() {}

    /**
     * Consumes a value.
     *
     * @param value the value that must be computed
     */
    public void consume(boolean value) {
        if (COMPILER) {
            vanish(value);
        } else {
            store(value ? 1 : 0);
        }
    }

    /**
     * Consumes a value.
     *
     * @param value the value that must be computed
     */
    public void consume(byte value) {
        if (COMPILER) {
            vanish(value);
        } else {
            store(value);
        }
    }

    /**
     * Consumes a value.
     *
     * @param value the value that must be computed
     */
    public void consume(char value) {
        if (COMPILER) {
            vanish(value);
        } else {
            store(value);
        }
    }

    /**
     * Consumes a value.
     *
     * @param value the value that must be computed
     */
    public void consume(short value) {
        if (COMPILER) {
            vanish(value);
        } else {
            store(value);
        }
    }

    /**
     * Consumes a value.
     *
     * @param value the value that must be computed
     */
    public void consume(int value) {
        if (COMPILER) {
            vanish(value);
        } else {
            store(value);
        }
    }

    /**
     * Consumes a value.
     *
     * @param value the value that must be computed
     */
    public void consume(long value) {
        if (COMPILER) {
            vanish(value);
        } else {
            store(value);
        }
    }

    /**
     * Consumes a value.
     *
     * @param value the value that must be computed
     */
    public void consume(float value) {
        if (COMPILER) {
            vanish(value);
        } else {
            store(Float.floatToRawIntBits(value));
        }
    }

    /**
     * Consumes a value.
     *
     * @param value the value that must be computed
     */
    public void consume(double value) {
        if (COMPILER) {
            vanish(value);
        } else {
            store(Double.doubleToRawLongBits(value));
        }
    }

    /**
     * Consumes a reference. The object must really be allocated.
     *
     * @param value the value that must be computed
     */
    @SuppressWarnings("ReferenceEquality")
    public void consume(@Nullable Object value) {
        if (COMPILER) {
            vanish(value);
        } else {
            // The comparison needs the reference on every call. The store defeats escape analysis; doing it every
            // time would add the collector's write barrier to the figure.
            store(value == escaped ? 1 : 0);
            if ((++objects & ESCAPE_MASK) == 0) {
                escaped = value;
            }
        }
    }

    /**
     * Burns processor time in proportion to {@code tokens}, a few cycles each, without writing to shared memory.
     *
     * @param tokens how much work to do
     */
    public static void consumeCpu(long tokens) {
        long x = burnSeed;
        for (long i = tokens; i > 0; i--) {
            x = (x ^ (x >>> 29)) * 0x9E3779B97F4A7C15L + i;
        }
        if (x == Long.MIN_VALUE) {
            burnSeed = x + tokens;
        }
    }

    /** An opaque store is an ordinary one to the processor, but the JIT may neither drop nor merge it. */
    private void store(long value) {
        Store.BITS.setOpaque(this, value);
    }

    private static void vanish(boolean unused) {}

    private static void vanish(int unused) {}

    private static void vanish(long unused) {}

    private static void vanish(float unused) {}

    private static void vanish(double unused) {}

    private static void vanish(@Nullable Object unused) {}

    /** Kept apart so that a fork with compiler blackholes never pays for starting variable handles. */
    private static final class Store {
        static final VarHandle BITS;

        static {
            try {
                BITS = MethodHandles.lookup().findVarHandle(Blackhole.class, "bits", long.class);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("Blackhole has lost its field", e);
            }
        }
    }
}
