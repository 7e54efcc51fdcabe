package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a benchmark's forks JVM arguments. A method's replace its class's. Arguments from the command line come after
 * them, and so win.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface JvmArgs {
    /**
     * The arguments.
     *
     * @return one argument an element, such as {@code "-Xmx1g"}
     */
    String[] value();
}
