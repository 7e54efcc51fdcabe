package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.WorkChange;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * How one test's work has changed.
 *
 *
 * @param repeated whether it was run again, to see if its counts repeat
 */
public record TestChange(String name, WorkChange work, boolean repeated) {
    /** A change is news if it is both this share of a test's work and so many bytecodes. */
    private static final double LARGE_SHARE = 0.05;

    public static final double LARGE_BYTECODES = 1000;

    /** Roughly what a lock costs, in bytecodes. It serves only to rank changes. */
    private static final double LOCK_BYTECODES = 20;

    /** Likewise for an exception, for a byte that is allocated, and for reading the clock. */
    private static final double EXCEPTION_BYTECODES = 5000;

    private static final double BYTE_BYTECODES = 0.25;
    private static final double CLOCK_BYTECODES = 200;

    /** What the tests of one finding have in common. */
    public record Cause(String method, boolean more) {}

    private double growth() {
        return work.after().bytecodes()
                - work.before().bytecodes()
                + LOCK_BYTECODES * (work.after().locks() - work.before().locks());
    }

    private double lesser() {
        return Math.min(work.before().bytecodes(), work.after().bytecodes());
    }

    public Cause cause() {
        return new Cause(work.lines().isEmpty() ? "" : work.lines().get(0).method(), growth() > 0);
    }

    public boolean isLarge() {
        return Math.abs(growth()) >= Math.max(LARGE_BYTECODES, LARGE_SHARE * lesser());
    }

    /** Whether repeating it has shown the change to be real. */
    public boolean isConfirmed() {
        return repeated
                && work.reason().isEmpty()
                && (work.verdict() != AllocationChange.Verdict.SAME || work.locksMore());
    }

    /** The ratio of its times that all its counts together suggest. */
    public double effortRatio() {
        return effort(work.after()) / effort(work.before());
    }

    private static double effort(WorkChange.Totals counts) {
        return CLOCK_BYTECODES
                + counts.bytecodes()
                + LOCK_BYTECODES * counts.locks()
                + EXCEPTION_BYTECODES * counts.exceptions()
                + BYTE_BYTECODES * counts.bytes();
    }

    /** How much it matters: its share of the test's work, where that is not tiny. */
    private double weight() {
        return Math.abs(growth()) / (lesser() + LARGE_BYTECODES);
    }

    /** The changes of each cause, the one that shows it best first. */
    private static Collection<List<TestChange>> byCause(Collection<TestChange> changes, List<String> preferred) {
        return changes.stream()
                .sorted(Comparator.comparingInt((TestChange each) ->
                                preferred.contains(each.name) ? preferred.indexOf(each.name) : preferred.size())
                        .thenComparing(each -> !each.isLarge())
                        .thenComparingDouble(each -> -each.weight())
                        .thenComparing(TestChange::name))
                .collect(Collectors.groupingBy(TestChange::cause, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** One finding for each cause that a repeated test has confirmed: more work before less, and the weightiest first. A preferred test stands for its cause. */
    public static List<Finding> findings(Collection<TestChange> changes, List<String> preferred) {
        return byCause(
                        changes.stream()
                                .filter(each -> each.isConfirmed()
                                        || (!each.repeated
                                                && !each.work.reason().isEmpty()))
                                .toList(),
                        preferred)
                .stream()
                .filter(tests -> tests.stream().anyMatch(TestChange::isConfirmed))
                .sorted(Comparator.comparing(
                                (List<TestChange> tests) -> !best(tests).isLarge())
                        .thenComparing(tests -> !best(tests).cause().more)
                        .thenComparingDouble(tests -> -tests.stream()
                                .filter(TestChange::isConfirmed)
                                .mapToDouble(TestChange::weight)
                                .max()
                                .orElseThrow()))
                .map(tests -> best(tests).asFinding(tests.size()))
                .toList();
    }

    private static TestChange best(List<TestChange> tests) {
        return tests.stream().filter(TestChange::isConfirmed).findFirst().orElseThrow();
    }

    private Finding asFinding(int tests) {
        Optional<WorkChange.Line> line = work.lines().stream().findFirst();
        return new Finding(
                cause().method,
                line.map(WorkChange.Line::file).orElse(""),
                line.map(WorkChange.Line::line).orElse(0),
                cause().more,
                tests,
                name,
                isLarge(),
                null,
                "",
                null);
    }
}
