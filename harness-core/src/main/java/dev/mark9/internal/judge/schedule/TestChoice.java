package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.judge.verdict.SubjectOutcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses which of the tests that run a change to screen, and which of those to time in fresh pairs of forks. Subjects are known by their places. */
public final class TestChoice {
    /** So many tests are screened, and more if the subjects need them. */
    private static final int SCREENED = 32;

    /** Of those, so many are the ones whose counts have grown most, with at most so many for one subject. */
    private static final int GROWN = 12;

    private static final int GROWN_FOR_ONE = 6;

    /** A test of more bytecodes is worth that much less, since it takes that much longer. */
    private static final double DEAR_BYTECODES = 2e7;

    /** A test shows a subject well enough if that has this part of the share which it has in the best test. */
    private static final double GOOD_SHARE = 0.5;

    /** A subject is given up after so many of its tests have been timed in vain. */
    private static final int TRIES = 4;

    /** What an unjudged subject needs may take this many times the budget. */
    private static final int OVERTIME = 6;

    /** So many tests of a subject that have passed outvote a further one that points past the threshold. */
    private static final int OUTVOTING = 2;

    /** The part of the budget in which a test is begun that nothing needs. */
    private static final double HALF = 0.5;

    /**
     * A test that has been counted.
     *
     * @param shares the part of its work that each subject has
     * @param growth the ratio that its counts suggest
     * @param cost its bytecodes
     */
    public record Candidate(String name, Map<Integer, Double> shares, double growth, double cost) {
        private double worth(int subject) {
            return (shares.getOrDefault(subject, 0.0) + Double.MIN_NORMAL) * Math.min(1, DEAR_BYTECODES / cost);
        }
    }

    /**
     * A test that can be timed.
     *
     * @param ratio what is expected of its time
     * @param fresh whether each of its calls needs a JVM of its own, which takes far longer to give a verdict
     */
    public record Timeable(String name, Map<Integer, Double> shares, double ratio, boolean fresh) {}

    private TestChoice() {}

    /** What a test's counts and its screening, if it had one, together suggest. Counts can raise it, since screening is rough, and never lower it. */
    public static double suspicion(double growth, @Nullable Double screened) {
        return screened == null ? growth : Math.max(screened, Math.sqrt(screened * growth));
    }

    private static int main(Map<Integer, Double> shares) {
        return shares.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(-1);
    }

    /** The tests to screen first: those whose counts have grown most, and then each subject's best in turn. */
    public static Set<String> toScreen(List<Candidate> tests, double threshold) {
        Set<Candidate> chosen = new LinkedHashSet<>();
        Map<Integer, Integer> grown = new HashMap<>();
        tests.stream()
                .filter(test -> test.growth > 1 + threshold / 2)
                .sorted(Comparator.comparingDouble(test -> -test.growth))
                .filter(test -> grown.merge(main(test.shares), 1, Integer::sum) <= GROWN_FOR_ONE)
                .limit(GROWN)
                .forEach(chosen::add);
        Map<Integer, List<Candidate>> ranked = ranked(tests, subject -> true);
        cover(ranked, chosen);
        for (int rank = 0; rank < SCREENED; rank++) {
            for (List<Candidate> own : ranked.values()) {
                if (rank < own.size() && chosen.size() < SCREENED) {
                    chosen.add(own.get(rank));
                }
            }
        }
        return names(chosen);
    }

    /** The best tests of the subjects that none of some others runs. */
    public static Set<String> toCover(List<Candidate> tests, List<Timeable> others) {
        Set<Integer> covered =
                others.stream().flatMap(test -> test.shares.keySet().stream()).collect(Collectors.toSet());
        Set<Candidate> chosen = new LinkedHashSet<>();
        cover(ranked(tests, subject -> !covered.contains(subject)), chosen);
        return names(chosen);
    }

    private static Set<String> names(Set<Candidate> tests) {
        return tests.stream().map(Candidate::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static Map<Integer, List<Candidate>> ranked(List<Candidate> tests, IntPredicate wanted) {
        Map<Integer, List<Candidate>> ranked = new TreeMap<>();
        tests.forEach(test -> test.shares.keySet().stream()
                .filter(wanted::test)
                .forEach(subject -> ranked.computeIfAbsent(subject, key -> new ArrayList<>())
                        .add(test)));
        ranked.forEach((subject, own) -> own.sort(Comparator.comparingDouble(test -> -test.worth(subject))));
        return ranked;
    }

    /** Gives each subject a test that shows it well. Once there are twice as many as usual, any test that runs it will do. */
    private static void cover(Map<Integer, List<Candidate>> ranked, Set<Candidate> chosen) {
        ranked.forEach((subject, own) -> {
            double enough =
                    chosen.size() < 2 * SCREENED ? GOOD_SHARE * own.get(0).worth(subject) : 0;
            if (chosen.stream().noneMatch(test -> test.shares.containsKey(subject) && test.worth(subject) >= enough)) {
                chosen.add(own.get(0));
            }
        });
    }

    /**
     * The next test to time; empty if there is none. The worst is timed in any case. Unless one is slower, then come those that point
     * past the threshold, and those that an unjudged subject needs. If time is left, so do those that point past half the threshold.
     *
     * @param spent the part of the budget that has gone
     */
    public static Optional<String> next(
            List<Timeable> tests, Set<String> timed, List<SubjectOutcome> outcomes, double threshold, double spent) {
        List<Timeable> open = tests.stream()
                .filter(test -> !timed.contains(test.name))
                .sorted(Comparator.comparingDouble(
                                (Timeable test) -> -(test.fresh ? Math.min(test.ratio, 1 + threshold) : test.ratio))
                        .thenComparingDouble(test -> -test.ratio))
                .toList();
        boolean failed = outcomes.stream().anyMatch(SubjectOutcome.Slower.class::isInstance);
        IntPredicate needy = subject -> outcomes.get(subject) instanceof SubjectOutcome.Unjudged
                && tests.stream()
                                .filter(test -> timed.contains(test.name) && test.shares.containsKey(subject))
                                .count()
                        < TRIES;
        Predicate<Timeable> promising = test -> test.ratio > 1 + threshold / 2
                && !test.shares.isEmpty()
                && !(outcomes.get(main(test.shares)) instanceof SubjectOutcome.Slower);
        Predicate<Timeable> past = test -> test.ratio > 1 + threshold
                && tests.stream()
                                .filter(other -> timed.contains(other.name) && main(other.shares) == main(test.shares))
                                .count()
                        < OUTVOTING;
        return Stream.of(
                        open.stream().filter(test -> timed.isEmpty()),
                        open.stream().filter(test -> !failed && spent < OVERTIME / 2.0 && past.test(test)),
                        open.stream()
                                .filter(test -> !failed
                                        && spent < OVERTIME
                                        && test.shares.keySet().stream().anyMatch(needy::test)),
                        open.stream().filter(test -> spent < HALF && promising.test(test)))
                .flatMap(some -> some)
                .findFirst()
                .map(Timeable::name);
    }
}
