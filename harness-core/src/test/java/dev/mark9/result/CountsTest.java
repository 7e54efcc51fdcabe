package dev.mark9.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mark9.Mark9;
import dev.mark9.Task;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Counting from a test. */
@Tag("forks")
class CountsTest {
    private static int pairs(int size) {
        int found = 0;
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < i; j++) {
                found += i ^ j;
            }
        }
        return found;
    }

    @Test
    void aLockIsFoundByItsAssertion() {
        AtomicInteger counter = new AtomicInteger();
        Counts counts = Mark9.harness().count(Task.of("increment", () -> counter.incrementAndGet()));

        assertThat(counts.exact()).isTrue();
        assertThat(counts.assertObjectsAtMost(0)
                        .assertBytesAtMost(0)
                        .assertExceptionsAtMost(0)
                        .assertBytecodesAtMost(50)
                        .locks())
                .isEqualTo(1);
        assertThatThrownBy(() -> counts.assertLocksAtMost(0))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("at most 0 locks in a call, and has 1");
    }

    @Test
    void aQuadraticLoopIsNotTakenForALesserLaw() {
        Scaling scaling = Mark9.harness().countSweep(size -> Task.of("pairs", () -> pairs(size)), 8, 16, 32, 64);

        assertThat(scaling.assertGrowsNoFasterThan(Growth.QUADRATIC).growth()).contains(Growth.QUADRATIC);
        assertThatThrownBy(() -> scaling.assertGrowsNoFasterThan(Growth.N_LOG_N))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("bytecodes");
    }
}
