package dev.mark9.internal.common.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WorkChangeTest {
    private static Optional<Object> cause(AllocationChange.Verdict verdict, int line, double bytecodes) {
        WorkChange.Totals totals = new WorkChange.Totals(1, 0, 0, 0, 0);
        WorkChange.Line changed = new WorkChange.Line("A.b", "A.java", line, bytecodes, "", 0, 1, false, "");
        return new WorkChange(2, new Interval(2, 2, 2), verdict, 0, totals, totals, List.of(changed), "").cause();
    }

    @Test
    void aCauseIsALineAndADirectionWhateverTheSize() {
        assertThat(cause(AllocationChange.Verdict.MORE, 7, 100))
                .isPresent()
                .isEqualTo(cause(AllocationChange.Verdict.MORE, 7, 9000))
                .isNotEqualTo(cause(AllocationChange.Verdict.MORE, 8, 100))
                .isNotEqualTo(cause(AllocationChange.Verdict.LESS, 7, -100));
        assertThat(cause(AllocationChange.Verdict.SAME, 7, 100)).isEmpty();
    }
}
