package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a field a parameter: the benchmark is measured once for each value, and once for each combination when there
 * are several parameters. The field is set before any fixture runs. It may be a primitive, a wrapper, a {@code String}
 * or an enum, and must not be final.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Param {
    /**
     * The values, as text. For a whole number, {@code 1..8}, {@code 0..100+10} and {@code 1..1024*2} are ranges.
     *
     * @return the values; none means every constant of an enum, or both values of a boolean
     */
    String[] value() default {};

    /**
     * A method that gives more values. It is called in a JVM of its own, before any case runs.
     *
     * @return the name of a static method of the field's class, which takes nothing and returns an array, an {@code Iterable} or a stream
     */
    String from() default "";
}
