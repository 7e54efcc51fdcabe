package dev.mark9.internal.judge.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkCriterionTest {
    private static final Settings GATE = Settings.parse(List.of("--work-only", "--work-threshold=1%"));
    private static final WorkCriterion CRITERION = new WorkCriterion(GATE);

    private static Work work(int calls, List<Double> forks, Work.Method... methods) {
        double mean = forks.stream().mapToDouble(each -> each).average().orElseThrow();
        return new Work(
                mean,
                0,
                0,
                0,
                0,
                Set.copyOf(forks).size() == 1,
                new Interval(mean, mean, mean),
                forks,
                calls,
                List.of(),
                List.of(methods),
                Map.of());
    }

    private static Work exact(double bytecodes, Work.Method... methods) {
        return work(1000, List.of(bytecodes, bytecodes), methods);
    }

    private static Work.Line line(int number, int hash, double bytecodes) {
        return new Work.Line(number, hash, 1, bytecodes, Map.of(), Map.of());
    }

    private static Work.Method caller(double calls, double bytecodes) {
        return new Work.Method(
                "A.top",
                "A.java",
                1,
                List.of(new Work.Line(
                        5,
                        50,
                        calls,
                        0,
                        Map.of("A.leaf", calls),
                        Map.of("A.leaf", new Work.Callee(calls, bytecodes)))));
    }

    private static Work.Method leaf(double calls, Work.Line... lines) {
        return new Work.Method("A.leaf", "A.java", calls, List.of(lines));
    }

    private static Optional<String> unjudged(WorkChange change) {
        return CRITERION.unjudged(ComparisonData.ofUntimed(new CaseId("A.top", Map.of(), ""), change));
    }

    @Test
    void exactCountsAreJudgedByTheThresholdAlone() {
        assertThat(Stream.of(980.0, 1000.0, 1009.0, 1011.0)
                        .map(after ->
                                CRITERION.judge(exact(1000), exact(after), "").verdict()))
                .containsExactly(
                        AllocationChange.Verdict.LESS,
                        AllocationChange.Verdict.SAME,
                        AllocationChange.Verdict.SAME,
                        AllocationChange.Verdict.MORE);
    }

    @Test
    void countsThatVaryNeedAChangeBeyondTheirSpread() {
        Work before = work(1000, List.of(950.0, 1050.0, 980.0, 1020.0));
        WorkChange slight = CRITERION.judge(before, work(1000, List.of(1070.0, 970.0, 1040.0, 1000.0)), "");
        WorkChange likely = CRITERION.judge(before, work(1000, List.of(1200.0, 1100.0, 1170.0, 1130.0)), "");

        assertThat(slight.verdict()).isEqualTo(AllocationChange.Verdict.INCONCLUSIVE);
        assertThat(unjudged(slight)).isEmpty();
        assertThat(unjudged(likely)).contains("likely does more work, +15%, but its counts do not repeat");
        assertThat(CRITERION
                        .judge(before, work(1000, List.of(2050.0, 1950.0, 2020.0, 1980.0)), "")
                        .isMore())
                .isTrue();
        // Forks with the same hashes moved alike.
        assertThat(CRITERION
                        .judge(before, work(1000, List.of(970.0, 1070.0, 1000.0, 1040.0)), "")
                        .isMore())
                .isTrue();
    }

    @Test
    void otherCallsOrAnotherJdkLeaveASmallRiseUnjudgedButNotPassed() {
        assertThat(unjudged(CRITERION.judge(exact(1000), work(200, List.of(1060.0, 1060.0)), "")))
                .get()
                .asString()
                .contains("different calls");
        assertThat(unjudged(CRITERION.judge(exact(1000), exact(1060), "the JDKs differ")))
                .get()
                .asString()
                .contains("the JDKs differ");
        assertThat(CRITERION.judge(exact(1000), exact(1000), "the JDKs differ").verdict())
                .isEqualTo(AllocationChange.Verdict.SAME);
    }

    @Test
    void muchMoreWorkKeepsAnUndecidedTimingFromPassingButNotADecidedOne() {
        CaseId id = new CaseId("A.top", Map.of(), "new");
        BiFunction<Interval, Double, ComparisonData> timed =
                (ratio, after) -> new Judgement(ratio, 0.02, 3, "", null, null, null)
                        .of(id, new ComparisonData.Side("A.top", Map.of(), "old", 100, null), null)
                        .counted(CRITERION.judge(exact(1000), exact(after), ""), "");

        assertThat(LikelyRegression.is(timed.apply(new Interval(0.95, 0.6, 1.5), 1350.0)))
                .isTrue();
        assertThat(LikelyRegression.deservesMoreTime(timed.apply(new Interval(1, 0.99, 1.01), 1350.0)))
                .isFalse();
        assertThat(LikelyRegression.is(timed.apply(new Interval(1.03, 0.99, 1.07), 1050.0)))
                .isFalse();
        assertThat(LikelyRegression.deservesMoreTime(timed.apply(new Interval(1.03, 0.99, 1.07), 1050.0)))
                .isTrue();
        assertThat(LikelyRegression.deservesMoreTime(timed.apply(new Interval(1.03, 0.99, 1.07), 1000.0)))
                .isFalse();
    }

    @Test
    void aCallerAnswersForCallingMoreOften() {
        WorkChange change = CRITERION.judge(
                exact(100, caller(1, 100), leaf(1, line(10, 1, 100))),
                exact(300, caller(3, 300), leaf(3, line(10, 1, 300))),
                "");

        assertThat(change.lines())
                .containsExactly(new WorkChange.Line("A.top", "A.java", 5, 200, "A.leaf", 1, 3, false, ""));
    }

    @Test
    void anInsertedLineIsToldFromThoseThatItMoved() {
        WorkChange change = CRITERION.judge(
                exact(100, caller(1, 100), leaf(1, line(10, 1, 10), line(11, 2, 90))),
                exact(105, caller(1, 105), leaf(1, line(12, 1, 10), line(13, 7, 5), line(14, 2, 90))),
                "");

        assertThat(change.lines())
                .extracting(WorkChange.Line::method, WorkChange.Line::line, WorkChange.Line::bytecodes)
                .containsExactly(tuple("A.leaf", 13, 5.0));
    }

    @Test
    void anEditedLineIsMatchedByItsCallsAndNotByItsPlace() {
        Work.Line loop = new Work.Line(7, 1, 100, 1000, Map.of("S.length", 100.0, "S.charAt", 100.0), Map.of());
        Work.Line hoisted = new Work.Line(7, 2, 1, 5, Map.of(), Map.of());
        Work.Line shorter = new Work.Line(8, 3, 100, 600, Map.of("S.charAt", 100.0), Map.of());

        assertThat(CRITERION
                        .judge(exact(1000, leaf(1, loop)), exact(605, leaf(1, hoisted, shorter)), "")
                        .lines())
                .containsExactly(new WorkChange.Line("A.leaf", "A.java", 8, -400, "S.length", 100, 0, false, ""));
    }

    @Test
    void anIntervalPastTheThresholdIsALikelyRegressionHoweverFewItsPairs() {
        ComparisonData.Side old = new ComparisonData.Side("A.top", Map.of(), "old", 100, null);
        Function<Interval, ComparisonData> ofTooFew =
                ratio -> new Judgement(ratio, 0.02, 3, "only 2 pairs of forks", null, null, null)
                        .of(new CaseId("A.top", Map.of(), "new"), old, null);

        assertThat(LikelyRegression.is(ofTooFew.apply(new Interval(1.15, 1.13, 1.18))))
                .isTrue();
        assertThat(LikelyRegression.is(ofTooFew.apply(new Interval(1.15, 0.99, 1.33))))
                .isFalse();
        // One pair has no interval.
        assertThat(LikelyRegression.is(ofTooFew.apply(new Interval(1.15, 1.15, 1.15))))
                .isFalse();
    }
}
