package dev.mark9.internal.fork.worker.protocol;

/** The worker's own threads, whose work is not the benchmark's. */
public final class HarnessThreads {
    public static final String LISTENER = "mark9-listener";
    public static final String PAUSE_DETECTOR = "mark9-pauses";

    private static volatile long listenerId = -1;

    private HarnessThreads() {}

    @SuppressWarnings("deprecation") // its replacement came after Java 17
    public static void setListener(Thread listener) {
        listenerId = listener.getId();
    }

    /** Negative in-process, where there is no listener. */
    public static long listenerId() {
        return listenerId;
    }
}
