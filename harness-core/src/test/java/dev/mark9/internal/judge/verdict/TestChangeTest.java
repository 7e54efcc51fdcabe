package dev.mark9.internal.judge.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.WorkChange;
import java.util.List;
import org.junit.jupiter.api.Test;

class TestChangeTest {
    private static TestChange change(String test, String method, double before, double after, String reason) {
        return new TestChange(
                test,
                new WorkChange(
                        after / before,
                        new Interval(1, 1, 1),
                        !reason.isEmpty()
                                ? AllocationChange.Verdict.INCONCLUSIVE
                                : after > before ? AllocationChange.Verdict.MORE : AllocationChange.Verdict.LESS,
                        0.005,
                        new WorkChange.Totals(before, 0, 0, 0, 0),
                        new WorkChange.Totals(after, 0, 0, 0, 0),
                        List.of(new WorkChange.Line(method, "A.java", 1, after - before, "", 1, 2, false, "")),
                        reason),
                !reason.equals(WorkCriterion.NOT_REPEATED));
    }

    @Test
    void aQuadraticLoopIsNewsAndANullCheckIsNot() {
        List<Finding> findings = TestChange.findings(
                List.of(
                        change("tiny", "A.nullCheck", 4, 8, ""),
                        change("saved", "A.cache", 1e6, 1e3, ""),
                        change("slight", "A.log", 1e5, 1.1e5, ""),
                        change("worst", "A.loop", 1e4, 1e6, ""),
                        change("timed", "A.loop", 1e4, 1e5, ""),
                        change("unrepeated", "A.loop", 1e4, 2e4, WorkCriterion.NOT_REPEATED)),
                List.of("timed"));

        assertThat(findings)
                .extracting(each -> each.method() + " " + each.benchmark() + " " + each.tests() + " " + each.large())
                .containsExactly(
                        "A.loop timed 3 true",
                        "A.log slight 1 true",
                        "A.cache saved 1 true",
                        "A.nullCheck tiny 1 false");
    }

    @Test
    void aTestThatDoesNotRepeatOrWasNotRepeatedIsNeverBlamed() {
        assertThat(TestChange.findings(
                        List.of(
                                change("random", "A.sort", 1e4, 1e6, WorkCriterion.UNSTEADY),
                                change("once", "A.sort", 1e4, 1e6, WorkCriterion.NOT_REPEATED)),
                        List.of()))
                .isEmpty();
    }
}
