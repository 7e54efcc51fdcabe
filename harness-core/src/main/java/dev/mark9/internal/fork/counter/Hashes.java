package dev.mark9.internal.fork.counter;

import org.jspecify.annotations.Nullable;

/**
 * Gives objects identity hashes that are the same in every run. The JVM draws them from one series for each thread, so a single
 * hash more while a class is linked would move all the later ones, and with them the collisions in every table. Here each class
 * has a series of its own. A hash is written into the object's header just before the JVM would choose one.
 */
public final class Hashes {
    private static final long HASH_BITS = Integer.MAX_VALUE;
    private static final long LOCK_BITS = 7;
    private static final long UNLOCKED = 1;
    private static final int SERIES = 1 << 14;

    /** Where a header has its hash; 0 until that is known, and on a JVM whose headers are of another kind. */
    private static int shift;

    private static int seed;
    private static int @Nullable [] drawn;

    private Hashes() {}

    /** Begins, with a seed that chooses among the possible hashes. */
    public static void start(int chosen) {
        restart(chosen);
        Object probe = new Object();
        long hash = System.identityHashCode(probe);
        long header = Headers.getUnsafe().getLong(probe, 0);
        for (int bit = 1; bit <= Integer.SIZE; bit++) {
            if (((header >>> bit) & HASH_BITS) == hash) {
                shift = bit;
                return;
            }
        }
    }

    /** Goes back to the start of every series, so that what follows does not depend on what has run. */
    public static void restart(int chosen) {
        seed = chosen;
        drawn = new int[SERIES];
    }

    /** An object's {@code hashCode} is about to be called. The commonest keys are known to have their own. */
    public static void beforeHashCode(@Nullable Object object) {
        if (!(object instanceof String) && !(object instanceof Number)) {
            assign(object);
        }
    }

    /** Stands in for the method of {@link System}. */
    public static int identityHashCode(@Nullable Object object) {
        if (object instanceof Class<?> || object instanceof Enum<?>) {
            return hashOfName(object);
        }
        assign(object);
        return System.identityHashCode(object);
    }

    /** The hash of a class or of an enum's constant. The JVM may have given those theirs before any code ran. */
    public static int hashOfName(Object named) {
        Tally tally = Tally.mute();
        try {
            return (named instanceof Enum<?> constant ? constant.name() : ((Class<?>) named).getName()).hashCode();
        } finally {
            tally.unmute();
        }
    }

    /** Gives an object its identity hash, unless it has one or is locked. */
    private static void assign(@Nullable Object object) {
        if (shift != 0 && object != null) {
            long header = Headers.getUnsafe().getLong(object, 0);
            if ((header & LOCK_BITS) == UNLOCKED && ((header >>> shift) & HASH_BITS) == 0) {
                Headers.getUnsafe().compareAndSetLong(object, 0, header, header | (next(object) << shift));
            }
        }
    }

    private static long next(Object object) {
        int kind = kindOf(object);
        int[] counts = drawn;
        int number = counts == null ? 0 : ++counts[kind & (SERIES - 1)];
        long mixed = (((long) kind << Integer.SIZE) + ((long) seed << 24) + number) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
        return mixed >>> 33 == 0 ? 1 : mixed >>> 33;
    }

    private static int kindOf(Object object) {
        Tally muted = Tally.mute();
        try {
            String name = object.getClass().getName();
            // The rest of a lambda's name is a serial number and an address.
            int lambda = name.indexOf("$$Lambda");
            return (lambda < 0 ? name : name.substring(0, lambda)).hashCode();
        } finally {
            muted.unmute();
        }
    }
}
