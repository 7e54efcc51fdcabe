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
        List<Method> changedMethods, List<String> notices, List<String> unusedModules, boolean baseHasBenchmarks) {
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

    /** With more methods. One counts as run if it is in either. */
    public Coverage with(List<Method> more) {
        Map<String, Boolean> run = new TreeMap<>();
        Stream.concat(changedMethods.stream(), more.stream())
                .forEach(each -> run.merge(each.method, each.run, Boolean::logicalOr));
        return new Coverage(
                run.entrySet().stream()
                        .map(each -> new Method(each.getKey(), each.getValue()))
                        .toList(),
                notices,
                unusedModules,
                baseHasBenchmarks);
    }
}
