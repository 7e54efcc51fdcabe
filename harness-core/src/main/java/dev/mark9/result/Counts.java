package dev.mark9.result;

/** What one call of a task executes, with the JDK's code and the other threads that work for it. No noise can change these. */
public interface Counts {
    /**
     * The bytecodes executed, and one for each element of a bulk copy.
     *
     * @return their number
     */
    double bytecodes();

    /**
     * The objects and arrays allocated, even those that the JIT would remove.
     *
     * @return their number
     */
    double objects();

    /**
     * The bytes of those objects.
     *
     * @return their number
     */
    double bytes();

    /**
     * The monitors entered and the atomic operations.
     *
     * @return their number
     */
    double locks();

    /**
     * The exceptions thrown.
     *
     * @return their number
     */
    double exceptions();

    /**
     * Whether the counts came out the same in every JVM. If not, they are means.
     *
     * @return false for a task that depends on chance, on the clock or on how its threads are scheduled
     */
    boolean exact();

    /**
     * Fails if {@link #bytecodes} is more than a limit. The message names the dearest lines.
     *
     * @param limit the most allowed
     * @return these counts
     */
    Counts assertBytecodesAtMost(double limit);

    /**
     * Fails if {@link #objects} is more than a limit. The message names the dearest lines.
     *
     * @param limit the most allowed
     * @return these counts
     */
    Counts assertObjectsAtMost(double limit);

    /**
     * Fails if {@link #bytes} is more than a limit. The message names the dearest lines.
     *
     * @param limit the most allowed
     * @return these counts
     */
    Counts assertBytesAtMost(double limit);

    /**
     * Fails if {@link #locks} is more than a limit. The message names the dearest lines.
     *
     * @param limit the most allowed
     * @return these counts
     */
    Counts assertLocksAtMost(double limit);

    /**
     * Fails if {@link #exceptions} is more than a limit. The message names the dearest lines.
     *
     * @param limit the most allowed
     * @return these counts
     */
    Counts assertExceptionsAtMost(double limit);

    /**
     * The bytes on the heap that one call leaves alive and that were not alive before: its result, and what it has added to what it captures or to static fields.
     *
     * @return their number
     * @throws IllegalStateException if that could not be seen, as with several threads or a JVM that collects nothing
     */
    double retainedBytes();

    /**
     * Fails if {@link #retainedBytes}, with those of any direct buffers among them, is more than a limit. The message names the classes and the lines.
     *
     * @param limit the most allowed
     * @return these counts
     */
    Counts assertRetainsAtMost(double limit);
}
