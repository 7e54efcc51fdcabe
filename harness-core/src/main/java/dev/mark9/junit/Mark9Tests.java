package dev.mark9.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a test class that measures. Its tests can take a {@link dev.mark9.Mark9}, and under parallel execution no other
 * test runs beside them.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ExtendWith(Mark9Extension.class)
@org.junit.jupiter.api.parallel.Isolated
public @interface Mark9Tests {}
