package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs a benchmark on several threads at once. Each has its own instance of every state that is not {@link Shared}. The
 * figures come from wall time, so {@link Level#CALL} fixtures are counted.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Threads {
    /** As many threads as there are cores. */
    int CORES = -1;

    /**
     * The threads.
     *
     * @return one count, or several for a case with each; on a member of a {@link Group}, its part of the group
     */
    int[] value();

    /**
     * The kind of thread.
     *
     * @return whether they are virtual, which needs Java 21 or later in the forks
     */
    boolean virtual() default false;
}
