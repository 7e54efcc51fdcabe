package dev.mark9.internal.fork.worker.state;

import org.jspecify.annotations.Nullable;

/**
 * Varies what would otherwise be the same in every fork that compiles in the foreground: where objects lie, and their
 * identity hashes. A harmless edit can shift either, and would then look like a change of speed in every pair.
 */
public final class Placement {
    /** The system property that holds the seed. A fork without it is left as it is. */
    public static final String PROPERTY = "dev.mark9.placement";

    private static final int PAGE_BYTES = 4096;
    private static final int HASHES_APART = 16_384;
    private static final long SEED = Long.getLong(PROPERTY, 0);

    @SuppressWarnings("unused") // stays alive, so that a collection does not close the gap
    private static byte @Nullable [] padding;

    private Placement() {}

    /** Whether this is a fork of a matched pair. */
    public static boolean isVaried() {
        return SEED != 0;
    }

    /** Moves this thread's next object and next identity hash on. */
    public static void shift() {
        if (isVaried()) {
            padding = new byte[(int) (SEED % PAGE_BYTES)];
            // A thread's hashes are a fixed series. Going on to a mark in it undoes what the JVM's start happened to
            // use up.
            long mark = SEED / PAGE_BYTES % HASHES_APART;
            int hash = -1;
            for (int i = 0; i < 16 * HASHES_APART && hash != mark; i++) {
                hash = System.identityHashCode(new Object()) % HASHES_APART;
            }
        }
    }

    /** How far from one collection to the next a measurement should begin, from 0 to 1. */
    public static double collectorPhase() {
        return (double) SEED / Integer.MAX_VALUE;
    }
}
