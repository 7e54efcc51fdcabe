package dev.mark9;

/** How often a {@link Setup} or {@link TearDown} method runs. */
public enum Level {
    /** Once in each JVM. */
    FORK,
    /** Around each round: a stretch of calls that lasts 100 ms or more. */
    ROUND,
    /**
     * Around each call. Neither the fixture's time nor its allocation is counted, but every call is then timed alone,
     * which adds one timer read to it: sound only for calls of about a microsecond and up.
     */
    CALL
}
