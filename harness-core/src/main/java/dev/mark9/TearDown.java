package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an untimed method that checks or releases state. A class's own run in the order they are declared, then its
 * superclass's. If one throws, the case fails.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface TearDown {
    /**
     * How often it runs.
     *
     * @return the level
     */
    Level value() default Level.FORK;
}
