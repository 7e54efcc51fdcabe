package dev.mark9;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method to be measured. Its class is its state: each fork makes an instance with the no-argument constructor.
 * Nothing need be public, but the method must not be private.
 *
 * <p>A returned value is consumed, so that the JIT cannot drop the work behind it. The method may take, in any order, a
 * {@link Blackhole}, one {@code int} (the call's index, never negative) and state objects: instances of any class with
 * a no-argument constructor, which may have parameters and fixtures of its own.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@org.junit.platform.commons.annotation.Testable // IDEs then offer to run it
public @interface Benchmark {}
