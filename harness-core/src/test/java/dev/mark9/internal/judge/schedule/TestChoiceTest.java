package dev.mark9.internal.judge.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.judge.verdict.SubjectOutcome;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TestChoiceTest {
    private static final double THRESHOLD = 0.1;
    private static final SubjectOutcome CLEARED = new SubjectOutcome.Cleared();

    @Test
    void everySubjectThatATestRunsIsScreenedAndSoIsTheTestThatHasGrownMost() {
        for (int seed = 0; seed < 50; seed++) {
            Random random = new Random(seed);
            int subjects = 1 + random.nextInt(300);
            List<TestChoice.Candidate> tests = IntStream.range(0, 1 + random.nextInt(500))
                    .mapToObj(i -> new TestChoice.Candidate(
                            "t" + i,
                            random.ints(1 + random.nextInt(4), 0, subjects)
                                    .distinct()
                                    .boxed()
                                    .collect(Collectors.toMap(
                                            subject -> subject,
                                            subject -> random.nextInt(3) * random.nextDouble() / 2)),
                            i == 0 ? 9 : 1 + random.nextDouble(),
                            Math.pow(10, random.nextInt(9))))
                    .toList();
            Set<String> chosen = TestChoice.toScreen(tests, THRESHOLD);
            assertThat(chosen).contains("t0").hasSizeLessThanOrEqualTo(Math.max(32, 12 + subjects));
            assertThat(tests.stream()
                            .filter(test -> chosen.contains(test.name()))
                            .flatMap(test -> test.shares().keySet().stream())
                            .collect(Collectors.toSet()))
                    .isEqualTo(tests.stream()
                            .flatMap(test -> test.shares().keySet().stream())
                            .collect(Collectors.toSet()));
        }
    }

    private static List<String> order(List<SubjectOutcome> outcomes, double spent, double... ratios) {
        List<TestChoice.Timeable> tests = IntStream.range(0, ratios.length)
                .mapToObj(i ->
                        new TestChoice.Timeable("t" + i, Map.of(i % outcomes.size(), 0.5), ratios[i], ratios[i] > 5))
                .toList();
        Set<String> timed = new LinkedHashSet<>();
        for (Optional<String> next = Optional.of(""); next.isPresent(); next.ifPresent(timed::add)) {
            next = TestChoice.next(tests, timed, outcomes, THRESHOLD, spent);
        }
        return List.copyOf(timed);
    }

    @Test
    void theWorstIsAlwaysTimedAndOthersOnlyIfTheyPointPastTheThresholdOrASubjectNeedsThem() {
        assertThat(order(List.of(CLEARED), 99, 0.8, 0.9)).containsExactly("t1");
        assertThat(order(List.of(CLEARED), 1, 9, 1.2, 1.05)).containsExactly("t1", "t0");
        assertThat(order(List.of(CLEARED), 0, 1.01, 1.06, 1.07)).containsExactly("t2", "t1");
        assertThat(order(List.of(CLEARED), 1, 1.06, 1.2, 1.3, 1.15)).containsExactly("t2", "t1");
        assertThat(order(List.of(CLEARED, new SubjectOutcome.Unjudged("")), 4, 1.05, 1, 1))
                .containsExactly("t0", "t1");
        assertThat(order(List.of(new SubjectOutcome.Slower(), CLEARED), 1, 3, 2, 2))
                .containsExactly("t0");
    }

    @Test
    void countsRaiseASuspicionAndNeverLowerIt() {
        assertThat(TestChoice.suspicion(4, 1.0)).isEqualTo(2);
        assertThat(TestChoice.suspicion(0.1, 3.0)).isEqualTo(3);
        assertThat(TestChoice.suspicion(4, null)).isEqualTo(4);
    }
}
