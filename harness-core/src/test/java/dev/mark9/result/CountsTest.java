package dev.mark9.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mark9.Mark9;
import dev.mark9.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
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

    @Test
    void whatACallKeepsIsLimitedWithItsLine() {
        Counts counts = Mark9.harness().count(Task.of("make", () -> new long[new int[50].length * 2]));
        assertThat(counts.assertRetainsAtMost(900).retainedBytes()).isEqualTo(16 + 800);
        assertThatThrownBy(() -> counts.assertRetainsAtMost(800))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("long[]")
                .hasMessageContaining("CountsTest.java");
    }

    @Test
    void aWrongRivalIsCaughtByItsAnswerAndAnotherKindOfMapIsNot() {
        Mark9 harness = Mark9.harness().option("preset", "smoke").onInconclusive(message -> {
            throw new IllegalStateException(message);
        });
        Task baseline = Task.of("hash", () -> new HashMap<>(Map.of("a", 1, "b", 2)));
        harness.compare(baseline, Task.of("tree", () -> new TreeMap<>(Map.of("a", 1, "b", 2))))
                .assertSameAnswers();
        assertThatThrownBy(() -> harness.compare(baseline, Task.of("wrong", () -> Map.of("a", 1)))
                        .assertSameAnswers())
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("lacks \"b\"");
    }
}
