package dev.mark9.internal.fork.worker.protocol;

/**
 * What the fork's threads and the rest of the machine did around one turn, in nanoseconds. A <em>helper</em> is any thread
 * but the measuring one, the compilers and the harness's own: a benchmark's pool, or the collector. A figure that the
 * system does not give is {@link Signal#ABSENT}.
 *
 * @param helperNanos the helpers' CPU time in the turn
 * @param backgroundNanos their CPU time since the previous turn ended
 * @param idleNanos the time since the previous turn ended
 * @param runNanos the CPU time of the measuring thread and the helpers in the turn
 * @param waitNanos how long all of those waited for a core
 * @param foreignNanos the time that other processes had of the fork's cores; read only while helpers are at work
 * @param stoppedNanos how long the whole process stood still, in the turn or before it
 */
public record Load(
        long helperNanos,
        long backgroundNanos,
        long idleNanos,
        long runNanos,
        long waitNanos,
        long foreignNanos,
        long stoppedNanos,
        long cores) {
    /** The length of its encoding. */
    public static final int COLUMNS = 8;

    public static final Load UNKNOWN =
            new Load(Signal.ABSENT, Signal.ABSENT, 0, Signal.ABSENT, Signal.ABSENT, Signal.ABSENT, 0, 1);

    public long[] encode() {
        return new long[] {
            helperNanos, backgroundNanos, idleNanos, runNanos, waitNanos, foreignNanos, stoppedNanos, cores
        };
    }

    public static Load decode(long[] words) {
        return new Load(words[0], words[1], words[2], words[3], words[4], words[5], words[6], words[7]);
    }
}
