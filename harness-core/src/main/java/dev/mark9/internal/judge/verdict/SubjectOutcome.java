package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Change;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How one subject of a comparison has ended. */
public sealed interface SubjectOutcome {
    /** A case that runs it is a regression. */
    record Slower() implements SubjectOutcome {}

    /** A case that runs it has passed, and none speaks against it. */
    record Cleared() implements SubjectOutcome {}

    record RunByNothing() implements SubjectOutcome {}

    /**
     * A case runs it, or would, and has not cleared it.
     *
     * @param why a clause
     */
    record Unjudged(String why) implements SubjectOutcome {}

    /** The outcome of each subject, in their order. It depends on nothing but its arguments. */
    static List<SubjectOutcome> of(Change change, Map<CaseId, Standing> standings) {
        Map<Integer, List<Impact>> touching = new HashMap<>();
        change.workloads()
                .forEach(impact -> impact.subjects()
                        .forEach(subject -> touching.computeIfAbsent(subject, key -> new ArrayList<>())
                                .add(impact)));
        Set<Integer> unsought = change.leftOut().stream()
                .flatMap(each -> each.unsought().stream())
                .collect(Collectors.toSet());
        return IntStream.range(0, change.subjects().size())
                .mapToObj(subject -> of(
                        subject,
                        change.subjects().get(subject),
                        touching.getOrDefault(subject, List.of()),
                        unsought.contains(subject),
                        standings))
                .toList();
    }

    private static SubjectOutcome of(
            int subject, Subject what, List<Impact> touching, boolean unsought, Map<CaseId, Standing> standings) {
        List<Impact> runners = touching.stream()
                .filter(each -> each.runs().stream().anyMatch(run -> run.subject() == subject))
                .toList();
        List<Impact> unseen = touching.stream().filter(each -> !each.counted()).toList();
        // A case that was not seen to run any subject is changed by those that its set-up may have run.
        List<Impact> answering = touching.stream()
                .filter(each -> each.runs().isEmpty() || runners.contains(each))
                .toList();
        Predicate<Impact> cleared = each -> standings.get(each.id()) instanceof Standing.Cleared
                || standings.get(each.id()) instanceof Standing.Accepted;
        if (answering.stream().anyMatch(each -> standings.get(each.id()) instanceof Standing.Slower)) {
            return new Slower();
        } else if (answering.stream()
                .map(each -> standings.get(each.id()))
                .anyMatch(each -> each instanceof Standing.LikelySlower
                        || (each instanceof Standing.Failed failed && failed.byChange()))) {
            return new Unjudged("a case that runs it shows a sign of a regression");
        } else if (runners.stream().anyMatch(each -> each.shared().contains(subject))) {
            return new Unjudged("both sides read the work tree's copy of it, by its full path");
        }
        double timedGrowth = answering.stream()
                .filter(cleared)
                .mapToDouble(Impact::growth)
                .max()
                .orElse(0);
        if (answering.stream()
                .anyMatch(
                        each -> !cleared.test(each) && each.growth() > Impact.MORE_GROWTH * Math.max(1, timedGrowth))) {
            return new Unjudged("the case whose work has grown most could not be timed");
        } else if (runners.stream().anyMatch(cleared)) {
            return new Cleared();
        } else if (!runners.isEmpty() || !unseen.stream().allMatch(cleared)) {
            return new Unjudged(
                    runners.isEmpty()
                            ? "a case that may run it could not be measured"
                            : "no case that runs it could be measured");
        } else if (unsought) {
            return new Unjudged("there was no time to count the cases that could reach it");
        }
        // Had its work at start-up grown much, a case that times the cold start would be among those that run it.
        boolean counted = what.belongsToStartup()
                && touching.stream().anyMatch(each -> each.atStart().contains(subject));
        return unseen.isEmpty() && !counted ? new RunByNothing() : new Cleared();
    }
}
