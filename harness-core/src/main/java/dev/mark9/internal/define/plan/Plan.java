package dev.mark9.internal.define.plan;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.settings.Shard;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import dev.mark9.internal.define.model.Side;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a command is going to measure.
 *
 * @param elsewhere the groups that other shards measure, or that need no measuring
 * @param added cases that only the new side of a comparison has, which are listed and not measured
 * @param removed cases that only the old side has
 * @param classVersions for each side's label, the class file version of each benchmark
 * @param coverage what limits it, as far as that is known before it starts
 * @param impacts the cases of this shard that the change cannot touch, which are not among the groups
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
    /** HotSpot notes the classes at a call site only after some hundred calls of its method, and a unit test makes a few. */
    private static final List<String> PROFILE_AT_ONCE =
            List.of("-XX:Tier0ProfilingStartPercentage=0", "-XX:Tier0InvokeNotifyFreqLog=0");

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

    /** A copy that leaves out the groups which the change cannot touch. They stay part of its suite. */
    public Plan without(Predicate<ComparisonGroup> untouched) {
        List<ComparisonGroup> unchanged = groups.stream().filter(untouched).toList();
        return new Plan(
                groups.stream().filter(untouched.negate()).toList(),
                Stream.concat(elsewhere.stream(), unchanged.stream()).toList(),
                added,
                removed,
                classVersions,
                differences,
                coverage,
                unchanged.stream().map(group -> Impact.none(group.key())).toList());
    }

    /** A copy with other groups. */
    public Plan withGroups(List<ComparisonGroup> others) {
        return new Plan(others, elsewhere, added, removed, classVersions, differences, coverage, impacts);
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

    /** A copy whose dirty cases first run those that this gives for their sides. */
    public Plan dirtiedBy(Function<Side, List<Case>> first) {
        IdentityHashMap<Side, Side> dirty = new IdentityHashMap<>();
        return withGroups(groups.stream()
                .map(group -> new ComparisonGroup(group.cases().stream()
                        .map(each -> each.isDirty()
                                ? new Case(
                                        each.definition(),
                                        each.params(),
                                        dirty.computeIfAbsent(
                                                each.side(),
                                                side -> side.with(side.java(), PROFILE_AT_ONCE, List.of())
                                                        .warmedUpWith(first.apply(side))),
                                        each.mode())
                                : each)
                        .toList()))
                .toList());
    }
}
