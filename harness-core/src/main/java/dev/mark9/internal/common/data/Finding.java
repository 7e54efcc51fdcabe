package dev.mark9.internal.common.data;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * One cause of a change in the work of a project's tests.
 *
 * @param method {@code pkg.Class.name}; empty if no line holds the change, as when only locks were added
 * @param more whether the work grew
 * @param tests how many tests it changed
 * @param benchmark the test that shows it best
 * @param large whether it is enough to be news
 * @param projectShare the part of that test's time which is the project's code; null in a file whose times are only the project's
 * @param notTimed why a large one was not timed, as a clause, in a file whose tests were not screened; otherwise empty
 * @param growth null unless it is an input on which work grows too fast
 */
public record Finding(
        String method,
        String file,
        int line,
        boolean more,
        int tests,
        String benchmark,
        boolean large,
        @Nullable Double projectShare,
        String notTimed,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable GrowthData growth) {
    public static Finding of(GrowthData growth, String benchmark, String method, String file, int line) {
        return new Finding(method, file, line, true, 1, benchmark, true, null, "", growth);
    }
}
