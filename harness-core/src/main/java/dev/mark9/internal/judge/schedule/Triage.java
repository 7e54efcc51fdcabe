package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.judge.verdict.MemoryCriterion;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses which cases of a run to count and to time next, nearest to the change first. A small table is counted and then timed whole.
 * Of a large one each subject gets its best cases whatever they take, and the others what is left of a budget.
 */
public final class Triage {
    /** So many cases are timed before a change may pass, whatever the budget. */
    public static final int SURE_CASES = 10;

    /** Without a time limit, the budget is this many times {@code --max-time}. */
    private static final int BUDGETS = 5;
    /** But no fewer seconds than this, since a short {@code --max-time} makes counting no quicker. */
    private static final double LEAST_BUDGET = 30;

    /** With one, the rest of it is for cases that overrun and for profiles. */
    private static final double OF_LIMIT = 0.85;

    /** The search for a case that runs a subject may take this many times the budget. */
    private static final int SEARCH = 2;

    /** A case shows a subject well enough if that has half as large a share in it as in the best case. */
    private static final double GOOD_SHARE = 0.5;

    /** A subject is given up after so many of its cases have failed or stayed without a bound. */
    private static final int TRIES = 3;

    /** What a case usually takes to count, and as a share of its {@code --max-time} to time. They serve only the forecast. */
    private static final double COUNT_SECONDS = 1;

    private static final double TIMING_SHARE = 0.5;

    private final RunState state;
    private final Thresholds thresholds;
    private final List<Integer> groups;
    private final boolean times;
    private final int lanes;
    private final double limit;
    private final double budget;
    private final double caseSeconds;

    /** What to do next. */
    public record Step(Action action, List<Integer> groups) {}

    /** What is done with a step's groups. */
    public enum Action {
        COUNT,
        TIME
    }

    /**
     * Starts the choosing.
     *
     * @param lanes how many cases can be counted at once
     * @param limit the seconds that are left of the time limit; infinite if there is none
     */
    public Triage(RunState state, int lanes, double limit) {
        this.state = state;
        this.lanes = lanes;
        this.limit = limit;
        thresholds = new Thresholds(state.settings());
        groups = IntStream.range(0, state.runPlan().groups().size()).boxed().toList();
        times = !state.settings().get(Options.WORK_ONLY);
        double maxTime = state.settings().get(Options.MAX_TIME).toNanos() / 1e9;
        budget = Double.isFinite(limit) ? OF_LIMIT * limit : Math.max(LEAST_BUDGET, BUDGETS * maxTime);
        caseSeconds = times ? TIMING_SHARE * maxTime : 0;
    }

    /** Whether a run may leave cases out. */
    static boolean chooses(RunPlan plan) {
        return plan.reach() != null && !plan.reach().isEmpty() && plan.groups().size() > SURE_CASES;
    }

    /** About how long it would take to count and to time all its cases. */
    public double wholeSeconds() {
        return groups.size() * (COUNT_SECONDS / lanes + caseSeconds);
    }

    /** The seconds after which it begins only what a subject needs; infinite if it leaves nothing out. */
    public double budgetSeconds() {
        return chooses(state.runPlan()) ? budget : Double.POSITIVE_INFINITY;
    }

    /** How many cases have been seen to run a subject. */
    public long runners() {
        return impacts().filter(each -> !each.runs().isEmpty()).count();
    }

    /** The next step, when so many seconds have gone; empty if the run is done. */
    public Optional<Step> next(double seconds) {
        if (!chooses(state.runPlan())) {
            return count(groups.stream()
                            .filter(group -> state.counts(group).isEmpty()
                                    && !state.isAdmitted(group)
                                    && (!times || seconds < limit / 2))
                            .limit(lanes)
                            .toList())
                    .or(() -> time(groups.stream()
                            .filter(group -> !state.isAdmitted(group)
                                    && state.impact(group)
                                            .filter(Impact::isNone)
                                            .isEmpty())));
        } else if (seconds >= limit) {
            return Optional.empty();
        }
        Collection<Cover> covers = Cover.of(state).values();
        Set<Integer> run = impacts()
                .flatMap(each -> each.runs().stream())
                .map(Impact.Run::subject)
                .collect(Collectors.toSet());
        Predicate<Cover> seeks = cover -> !run.containsAll(cover.unsought());
        double counting = Double.isFinite(limit) ? limit / 2 : budget;
        return time(Stream.concat(keepingMore(), grown(Impact.MORE_GROWTH)).limit(1))
                .or(() -> count(covers, seeks, seconds < (Double.isFinite(limit) ? counting : SEARCH * budget)))
                .or(() -> count(
                        covers,
                        cover -> !cover.isWhole() && !cover.reach.subjects().isEmpty(),
                        seconds < counting))
                .or(() -> count(
                        covers,
                        cover -> cover.next(List.of())
                                .filter(group -> cover.likelihood(group) > 0)
                                .isPresent(),
                        seconds < budget / 2))
                .or(() -> time(needed()))
                .or(() -> count(covers, seeks, seconds < budget))
                .or(() -> time(byShare()
                        .filter(group -> seconds + caseSeconds < budget
                                && !impact(group).runs().isEmpty())
                        .limit(1)))
                .or(() -> count(covers, cover -> true, seconds < budget))
                .or(() -> time(byShare()
                        .filter(group -> seconds + caseSeconds < budget)
                        .limit(1)));
    }

    private static Optional<Step> count(List<Integer> some) {
        return some.isEmpty() ? Optional.empty() : Optional.of(new Step(Action.COUNT, some));
    }

    private Optional<Step> time(Stream<Integer> candidates) {
        List<Integer> some = times ? candidates.toList() : List.of();
        return some.isEmpty() ? Optional.empty() : Optional.of(new Step(Action.TIME, some));
    }

    /** The nearest benchmark gets the most cases counted, the second half as many, and so on. One that has met every value waits for those that have not. */
    private Optional<Step> count(Collection<Cover> covers, Predicate<Cover> wanted, boolean inTime) {
        List<Cover> nearest = covers.stream()
                .filter(cover -> inTime && wanted.test(cover))
                .sorted(Comparator.comparingInt(cover -> cover.reach.distance()))
                .toList();
        List<Cover> inTurn = IntStream.range(0, nearest.size())
                .boxed()
                .sorted(Comparator.comparing((Integer rank) -> nearest.get(rank).isWhole())
                        .thenComparing(
                                rank -> nearest.get(rank).reach.subjects().isEmpty())
                        .thenComparingDouble(rank -> -promise(nearest.get(rank)))
                        .thenComparingInt(
                                rank -> (rank + 1) * (nearest.get(rank).cases() + 1)))
                .map(nearest::get)
                .toList();
        List<Integer> chosen = new ArrayList<>();
        for (int i = 0; i < lanes * inTurn.size() && chosen.size() < lanes; i++) {
            inTurn.get(i % inTurn.size()).next(chosen).ifPresent(chosen::add);
        }
        return count(chosen);
    }

    private static double promise(Cover cover) {
        return cover.isWhole() ? cover.next(List.of()).map(cover::likelihood).orElse(0.0) : 0;
    }

    private Impact impact(int group) {
        return state.impact(group).orElseThrow();
    }

    private Stream<Impact> impacts() {
        return groups.stream().flatMap(group -> state.impact(group).stream());
    }

    /** The counted cases that the change touches and that have not been timed, those in which it is the largest share first. */
    private Stream<Integer> byShare() {
        return groups.stream()
                .filter(group -> !state.isAdmitted(group)
                        && state.impact(group)
                                .filter(impact -> !impact.isNone())
                                .isPresent())
                .sorted(Comparator.comparingDouble(group -> -impact(group).share()));
    }

    /** Whether a case can fail the gate. One that cannot must not stand in for one that can. */
    private boolean gates(int group) {
        return thresholds.mayFail(state.runPlan().groups().get(group).get(0).id());
    }

    /** The cases that have been timed and have a verdict or a bound. */
    private List<Integer> judged() {
        return state.admitted().stream()
                .filter(group -> gates(group)
                        && state.impact(group).isPresent()
                        && state.comparisons(group).stream().anyMatch(ComparisonData::hasBound))
                .toList();
    }

    /** The cases whose counts have grown by more than a factor, and clearly more than those of the timed ones, the worst first. Not if their subjects are known to be slower. */
    private Stream<Integer> grown(double factor) {
        Map<Integer, Double> covered = new HashMap<>();
        for (int group : judged()) {
            double growth = isSlower(group)
                    ? Double.POSITIVE_INFINITY
                    : Impact.MORE_GROWTH * impact(group).growth();
            impact(group).subjects().forEach(subject -> covered.merge(subject, growth, Math::max));
        }
        return byShare()
                .filter(group -> gates(group) && impact(group).growth() > factor)
                .filter(group -> impact(group).subjects().findAny().isEmpty()
                        || impact(group)
                                .subjects()
                                .anyMatch(subject -> impact(group).growth() > covered.getOrDefault(subject, 0.0)
                                        && failures(subject) < TRIES))
                .sorted(Comparator.comparingDouble(group -> -impact(group).growth()));
    }

    /** The cases that keep more memory than the gate allows, until one of them is in the result. */
    private Stream<Integer> keepingMore() {
        Predicate<Integer> past = group -> gates(group)
                && state.counts(group).stream()
                        .flatMap(counts -> new MemoryCriterion(state.settings()).past(counts.effects()))
                        .findAny()
                        .isPresent();
        return state.admitted().stream().anyMatch(past)
                ? Stream.empty()
                : byShare().filter(past);
    }

    private long failures(int subject) {
        List<Integer> judged = judged();
        return state.admitted().stream()
                .filter(group -> gates(group)
                        && !judged.contains(group)
                        && state.impact(group).stream()
                                .flatMap(Impact::subjects)
                                .anyMatch(each -> each == subject))
                .count();
    }

    private boolean isSlower(int group) {
        return state.comparisons(group).stream().anyMatch(each -> each.verdict() == Verdict.SLOWER);
    }

    private double share(int group, int subject) {
        return impact(group).runs().stream()
                .filter(run -> run.subject() == subject)
                .mapToDouble(Impact.Run::share)
                .findFirst()
                .orElse(-1);
    }

    /** The cases that are timed whatever they take: first each subject's best, and unless one of those is slower the next best too. */
    private Stream<Integer> needed() {
        Set<Integer> chosen = new LinkedHashSet<>(grown(1).limit(1).toList());
        List<Integer> open = byShare().filter(this::gates).toList();
        List<Integer> judged = judged();
        for (int subject : open.stream()
                .flatMap(group -> impact(group).subjects())
                .distinct()
                .toList()) {
            List<Integer> own = open.stream()
                    .filter(group -> impact(group).subjects().anyMatch(each -> each == subject))
                    .sorted(Comparator.comparingDouble(group -> -share(group, subject)))
                    .toList();
            double best = share(own.get(0), subject);
            boolean served = Stream.concat(judged.stream(), chosen.stream())
                    .anyMatch(group -> best < 0
                            ? impact(group).subjects().anyMatch(each -> each == subject)
                            : share(group, subject) >= GOOD_SHARE * best);
            if (!served && failures(subject) < TRIES) {
                chosen.add(own.get(0));
            }
            if (best < 0 && judged.stream().allMatch(group -> share(group, subject) < 0)) {
                // Any case that could not be counted may be the one that runs it.
                own.stream().filter(group -> !impact(group).counted()).forEach(chosen::add);
            }
        }
        return !chosen.isEmpty() || judged.stream().anyMatch(this::isSlower)
                ? chosen.stream().limit(SURE_CASES)
                : byShare().limit(Math.max(0, SURE_CASES - state.admitted().size()));
    }
}
