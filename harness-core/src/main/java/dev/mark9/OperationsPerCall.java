package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says that one call does several operations, so that time and allocation are divided among them. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface OperationsPerCall {
    /**
     * The operations in one call.
     *
     * @return a positive count
     */
    int value();
}
