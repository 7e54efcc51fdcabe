package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Ends an operation when the {@code Future} or {@code CompletionStage} that the benchmark returns completes. Without it only
 * the submission is timed. A future that fails fails the case. On a class it applies to all the benchmarks that return one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Await {}
