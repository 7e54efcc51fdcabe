package dev.mark9.internal.plan;

import dev.mark9.internal.model.Case;
import dev.mark9.internal.model.Heat;
import java.util.List;
import java.util.Map;

/**
 * What a command is going to measure.
 *
 * @param gate whether the heats are the old and new sides of a comparison
 * @param added cases that only the new side has, which are listed and not measured
 * @param removed cases that only the old side has
 * @param classVersions for each side's label, the class file version of each benchmark
 */
public record Plan(
        List<Heat> heats,
        boolean gate,
        List<Case> added,
        List<Case> removed,
        Map<String, Map<String, Integer>> classVersions) {

    public static Plan of(List<Heat> heats) {
        return new Plan(heats, false, List.of(), List.of(), Map.of());
    }

    public List<Case> cases() {
        return heats.stream().flatMap(heat -> heat.cases().stream()).toList();
    }
}
