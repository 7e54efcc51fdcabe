package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an untimed method that prepares state. A superclass's run first, then the class's own in the order they are
 * declared. The method may take state objects, which are set up before it runs, and a {@link Blackhole}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Setup {
    /**
     * How often it runs.
     *
     * @return the level
     */
    Level value() default Level.FORK;
}
