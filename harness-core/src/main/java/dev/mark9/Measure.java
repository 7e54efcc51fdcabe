package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Chooses what is measured. A method's attributes replace its class's, and the command line's replace both. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Measure {
    /**
     * The modes.
     *
     * @return one, or several for a case in each
     */
    Mode[] value() default Mode.TIME;

    /**
     * The unit of time in reports.
     *
     * @return {@code ns}, {@code us}, {@code ms}, {@code s}, {@code min}, {@code h} or {@code day}; empty for the one that suits the figure
     */
    String unit() default "";

    /**
     * The size of a batch in {@link Mode#FIXED_WORK} and {@link Mode#COLD_START}. Figures are still for one operation.
     *
     * @return the calls that each thread makes
     */
    int calls() default 1;
}
