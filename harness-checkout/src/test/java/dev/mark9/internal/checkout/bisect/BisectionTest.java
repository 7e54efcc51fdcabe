package dev.mark9.internal.checkout.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.judge.verdict.Ratios;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BisectionTest {
    /** A line of commits named by their numbers, whose times are known. */
    private static class Line implements Bisection.Commits {
        final double[] times;
        final Set<String> broken = new HashSet<>();
        final List<String> measured = new ArrayList<>();
        boolean seesUnchanged;
        double firstError = 1.005;

        Line(double... times) {
            this.times = times;
        }

        double time(String commit) {
            return times[Integer.parseInt(commit)];
        }

        @Override
        public boolean works(String commit) {
            return !broken.contains(commit);
        }

        @Override
        public boolean unchanged(String older, String newer) {
            return seesUnchanged && time(older) == time(newer);
        }

        @Override
        public Bisection.Change compare(String older, String newer, double threshold, int attempt) {
            assertThat(broken).doesNotContain(older, newer);
            measured.add(older + ".." + newer);
            // A first try that is unclear also points the wrong way.
            double seen = attempt == 1 && firstError > 1.1 ? 1 + threshold / 2 : time(newer) / time(older);
            Interval ratio = new Interval(seen, seen, seen).widen(attempt == 1 ? firstError : 1.005);
            return new Bisection.Change(ratio, Ratios.verdict(ratio, threshold));
        }

        @Override
        public List<String> merged(String commit, String parent) {
            return List.of();
        }

        Bisection.Finding search(int last) {
            double whole = times[last] / times[0];
            return new Bisection(this, 0.02)
                    .search(
                            IntStream.rangeClosed(0, last)
                                    .mapToObj(Integer::toString)
                                    .toList(),
                            new Interval(whole, whole, whole).widen(1.005));
        }
    }

    private static Line slowFrom(int slow) {
        return new Line(IntStream.rangeClosed(0, 32)
                .mapToDouble(i -> i < slow ? 100 : 120)
                .toArray());
    }

    @Test
    void everyCommitCanBeFoundByHalvingAndIsConfirmedAgainstItsParent() {
        for (int slow = 1; slow <= 32; slow++) {
            Line line = slowFrom(slow);
            Bisection.Finding finding = line.search(32);
            assertThat(finding.culprits())
                    .extracting(Bisection.Culprit::commit, Bisection.Culprit::isConfirmed)
                    .containsExactly(org.assertj.core.groups.Tuple.tuple("" + slow, true));
            assertThat(finding.spread()).isFalse();
            assertThat(line.measured).hasSize(6).endsWith((slow - 1) + ".." + slow);
        }
    }

    @Test
    void commitsThatLeaveTheCaseUnchangedAreNotMeasured() {
        Line line = slowFrom(11);
        line.seesUnchanged = true;
        line.search(32);
        assertThat(line.measured).containsExactly("10..11");
    }

    @Test
    void brokenCommitsAreSkippedAndThoseThatCouldBeTheCauseAreNamed() {
        Line line = slowFrom(11);
        line.broken.addAll(List.of("16", "9", "10"));
        assertThat(line.search(32).culprits()).singleElement().satisfies(culprit -> {
            assertThat(List.of(culprit.parent(), culprit.commit())).containsExactly("8", "11");
            assertThat(culprit.skipped()).containsExactly("9", "10");
        });
    }

    @Test
    void anUnclearStepGetsMoreEvidence() {
        Line line = slowFrom(3);
        line.firstError = 1.5;
        assertThat(line.search(32).culprits())
                .extracting(Bisection.Culprit::commit)
                .containsExactly("3");
    }

    @Test
    void aSlowdownInSeveralStepsIsCalledSpreadAndItsFirstStepIsFound() {
        Bisection.Finding finding = new Line(100, 100, 110, 110, 121, 121, 133, 133).search(7);
        assertThat(finding.spread()).isTrue();
        assertThat(finding.culprits()).extracting(Bisection.Culprit::commit).containsExactly("2", "4");
    }

    @Test
    void aCreepBlamesNoCommit() {
        Bisection.Finding finding = new Line(IntStream.rangeClosed(0, 32)
                        .mapToDouble(i -> 100 + i * 0.5)
                        .toArray())
                .search(32);
        assertThat(finding.spread()).isTrue();
        assertThat(finding.culprits()).noneMatch(Bisection.Culprit::isConfirmed);
    }

    @Test
    void theSearchGoesOnInsideAMergedBranch() {
        Line line = new Line(100, 100, 120, 120, 100, 120, 120) {
            @Override
            public List<String> merged(String commit, String parent) {
                return commit.equals("2") ? List.of("0", "4", "5", "6") : List.of();
            }
        };
        assertThat(line.search(3).culprits())
                .extracting(Bisection.Culprit::commit)
                .containsExactly("5");
    }
}
