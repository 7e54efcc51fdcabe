package dev.mark9.internal.define.plan;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.settings.Shard;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Side;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a command is going to measure.
 *
 * @param elsewhere the groups that other shards measure
 * @param added cases that only the new side of a comparison has, which are listed and not measured
 * @param removed cases that only the old side has
 * @param classVersions for each side's label, the class file version of each benchmark
 * @param coverage what limits it, as far as that is known before it starts
 * @param impacts whether the change can touch each case of this shard; those that it cannot are not among the groups
 */
public record Plan(
        List<ComparisonGroup> groups,
        List<ComparisonGroup> elsewhere,
        List<Case> added,
        List<Case> removed,
        Map<String, Map<String, Integer>> classVersions,
        Differences differences,
        Coverage coverage,
        List<Impact> impacts) {
    public static Plan of(List<ComparisonGroup> groups) {
        return new Plan(groups, List.of(), List.of(), List.of(), Map.of(), Differences.NONE, Coverage.NONE, List.of());
    }

    /** What the user should know before it starts. */
    public List<String> notices() {
        return coverage.notices();
    }

    /** A copy with what building its sides has shown. */
    public Plan limitedBy(Coverage built) {
        Coverage both = new Coverage(
                List.of(),
                Stream.concat(built.notices().stream(), notices().stream()).toList(),
                built.unusedModules(),
                built.baseHasBenchmarks());
        return new Plan(groups, elsewhere, added, removed, classVersions, differences, both, impacts);
    }

    public List<Case> cases() {
        return groups.stream().flatMap(group -> group.cases().stream()).toList();
    }

    /** A copy without the groups that the change cannot touch. */
    public Plan with(List<Impact> found) {
        Set<CaseId> untouched =
                found.stream().filter(Impact::isNone).map(Impact::id).collect(Collectors.toSet());
        return new Plan(
                groups.stream()
                        .filter(group -> !untouched.contains(group.key()))
                        .toList(),
                elsewhere,
                added,
                removed,
                classVersions,
                differences,
                coverage,
                found);
    }

    /** A comparison of one of its cases, and no notices. */
    public Plan only(CaseId key) {
        return new Plan(
                groups.stream().filter(group -> group.key().equals(key)).toList(),
                List.of(),
                List.of(),
                List.of(),
                classVersions,
                differences,
                Coverage.NONE,
                List.of());
    }

    /** A side on which to learn about the machine, even if nothing will be measured. */
    public Optional<Side> anySide() {
        return Stream.concat(suite().flatMap(group -> group.cases().stream()), added.stream())
                .map(Case::side)
                .findFirst();
    }

    /** The groups of all shards. */
    public Stream<ComparisonGroup> suite() {
        return Stream.concat(groups.stream(), elsewhere.stream());
    }

    /** Deals the groups out in turn, so that neighbours, which tend to take equally long, go to different shards. */
    Plan shard(Shard shard) {
        Map<Boolean, List<ComparisonGroup>> dealt = IntStream.range(0, groups.size())
                .boxed()
                .collect(Collectors.partitioningBy(
                        i -> i % shard.count() == shard.index() - 1,
                        Collectors.mapping(groups::get, Collectors.toList())));
        return new Plan(
                dealt.getOrDefault(true, List.of()),
                dealt.getOrDefault(false, List.of()),
                added,
                removed,
                classVersions,
                differences,
                coverage,
                impacts);
    }
}
