package dev.mark9.internal.common.data;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What differs between the sides of a comparison, and how the cases touch it.
 *
 * @param workloads the cases that were counted or timed, and that run a subject or may
 */
public record Change(List<Subject> subjects, List<Impact> workloads, List<LeftOut> leftOut) {
    public static final Change NONE = of(List.of());

    /**
     * The cases of one benchmark that could reach a subject, and for which there was no time.
     *
     * @param counted how many of them were counted, though not timed
     * @param unsought the subjects that it could reach, unless enough of its cases were counted to see whether it runs them
     */
    public record LeftOut(String benchmark, int cases, int counted, List<Integer> unsought) {}

    public static Change of(List<Subject> subjects) {
        return new Change(subjects, List.of(), List.of());
    }

    public Map<CaseId, Impact> byCase() {
        return workloads.stream().collect(Collectors.toMap(Impact::id, each -> each, (first, again) -> first));
    }

    /** With what another shard of the same comparison has found. */
    public Change plus(Change other) {
        return subjects.isEmpty()
                ? other
                : !subjects.equals(other.subjects)
                        ? this
                        : new Change(
                                subjects,
                                Stream.concat(workloads.stream(), other.workloads.stream())
                                        .toList(),
                                Stream.concat(leftOut.stream(), other.leftOut.stream())
                                        .toList());
    }

    /** The changed methods outside the dependencies. A name counts as run if all its changed overloads were. */
    public List<Coverage.Method> methods() {
        Set<Integer> run = workloads.stream()
                .flatMap(each -> Stream.concat(
                        each.runs().stream().map(Impact.Run::subject),
                        each.atStart().stream()
                                .filter(subject -> subjects.get(subject).belongsToStartup())))
                .collect(Collectors.toSet());
        Map<String, Boolean> byName = new TreeMap<>();
        for (int i = 0; i < subjects.size(); i++) {
            if (subjects.get(i).isMethod()) {
                byName.merge(subjects.get(i).name(), run.contains(i), Boolean::logicalAnd);
            }
        }
        return byName.entrySet().stream()
                .map(each -> new Coverage.Method(each.getKey(), each.getValue()))
                .toList();
    }

    /** How many of a subject's changed methods were run. */
    public int methodsRun(int subject) {
        return workloads.stream()
                .flatMap(each -> each.runs().stream())
                .filter(run -> run.subject() == subject)
                .mapToInt(Impact.Run::methods)
                .max()
                .orElse(0);
    }
}
