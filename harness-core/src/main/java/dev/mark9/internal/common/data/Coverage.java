package dev.mark9.internal.common.data;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a comparison did not measure, and what else limits its verdicts.
 *
 * @param changedMethods those that the new side has in another form, or alone; empty if that was not looked at
 * @param notices each limit, as a sentence
 * @param unusedModules the changed modules that no benchmark runs
 * @param baseHasBenchmarks whether the base commit has any, so that something should have been compared
 */
public record Coverage(
        List<Method> changedMethods,
        List<String> notices,
        List<String> unusedModules,
        boolean baseHasBenchmarks,
        Change change) {
    public static final Coverage NONE = new Coverage(List.of(), List.of(), List.of(), false);

    /**
     * A changed method.
     *
     * @param method {@code pkg.Class.name}
     * @param run whether a counted call of any case ran it
     */
    public record Method(String method, boolean run) {}

    public Coverage {
        changedMethods = Objects.requireNonNullElse(changedMethods, List.of());
        notices = Objects.requireNonNullElse(notices, List.of());
        unusedModules = Objects.requireNonNullElse(unusedModules, List.of());
        change = Objects.requireNonNullElse(change, Change.NONE);
    }

    public Coverage(
            List<Method> changedMethods, List<String> notices, List<String> unusedModules, boolean baseHasBenchmarks) {
        this(changedMethods, notices, unusedModules, baseHasBenchmarks, Change.NONE);
    }

    /** With the change as it is known now. A journal from a release that knew of no subjects has only its changed methods. */
    public Coverage with(Change known) {
        return new Coverage(
                known.subjects().isEmpty() ? changedMethods : known.methods(),
                notices,
                unusedModules,
                baseHasBenchmarks,
                known);
    }

    public static Coverage of(List<String> notices) {
        return new Coverage(List.of(), notices, List.of(), false);
    }

    public List<String> notRun() {
        return changedMethods.stream()
                .filter(method -> !method.run)
                .map(Method::method)
                .toList();
    }

    /** With what another shard of the same comparison has found. A method counts as run if it is in either. */
    public Coverage plus(Coverage other) {
        Map<String, Boolean> run = new TreeMap<>();
        Stream.concat(changedMethods.stream(), other.changedMethods.stream())
                .forEach(each -> run.merge(each.method, each.run, Boolean::logicalOr));
        return new Coverage(
                        run.entrySet().stream()
                                .map(each -> new Method(each.getKey(), each.getValue()))
                                .toList(),
                        notices,
                        unusedModules,
                        baseHasBenchmarks)
                .with(change.plus(other.change));
    }
}
