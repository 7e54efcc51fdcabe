package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes the benchmarks of a class that have the same group one benchmark, whose threads run different methods at once. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Group {
    /**
     * The group.
     *
     * @return the name that takes the place of the methods'
     */
    String value();
}
