package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Silences warnings that a benchmark is known to raise. A method's list adds to its class's. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface IgnoreWarnings {
    /**
     * The warnings.
     *
     * @return their ids, such as {@code "gc-heavy"}
     */
    String[] value();
}
