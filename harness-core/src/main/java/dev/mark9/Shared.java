package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives all threads one instance of a state or of a benchmark's class. One thread runs its fork-level and round-level
 * fixtures while the others wait.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Shared {
    /**
     * Whether sharing stops at the group, when more threads make several copies of a {@link Group}.
     *
     * @return true for an instance in each copy
     */
    boolean perGroup() default false;
}
