package dev.mark9.internal.judge.schedule;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.Change;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.Impact;
import dev.mark9.internal.common.data.Reach;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.Subject;
import dev.mark9.internal.common.data.Unmatched;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Options;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run as planned: with its passes, all that is needed to work out its result.
 *
 * @param settings the options that were given, as arguments
 * @param groups the cases of each comparison group, which journals call {@code heats}
 * @param comparisons how many there are in all shards together
 * @param classes a checksum of the class paths, if the run can be resumed
 * @param resources the same of their other files
 * @param differences what differs between the files of a comparison's sides
 * @param warnings those that are about the comparison as a whole
 * @param impacts the cases that the change cannot touch, and in an older journal the others too
 * @param counts the work of a comparison's cases, if they were counted before the plan was made
 * @param reach what each benchmark can reach of the change; null if every group is timed, with no {@link Event} to say so
 */
public record RunPlan(
        int formatVersion,
        RunInfo run,
        List<String> settings,
        List<Environment> environments,
        @JsonProperty("heats") List<List<CaseInfo>> groups,
        List<Unmatched> unmatched,
        int comparisons,
        String classes,
        String resources,
        List<String> differences,
        List<WarningData> warnings,

        List<Impact> impacts,
        List<Counted> counts,
        Coverage coverage,
        @Nullable Map<String, Reach> reach) {
    public RunPlan {
        settings = Options.masked(settings);
        coverage = Objects.requireNonNullElse(coverage, Coverage.NONE);

        counts = Objects.requireNonNullElse(counts, List.of());
        resources = Objects.requireNonNullElse(resources, "");
        differences = Objects.requireNonNullElse(differences, List.of());
        warnings = Objects.requireNonNullElse(warnings, List.of());
        impacts = Objects.requireNonNullElse(impacts, List.of());
    }

    /** A copy whose groups are timed only once they have been admitted. */
    public RunPlan staged(Map<String, Reach> reached, List<Subject> subjects) {
        return new RunPlan(
                formatVersion,
                run,
                settings,
                environments,
                groups,
                unmatched,
                comparisons,
                classes,
                resources,
                differences,
                warnings,
                impacts,
                counts,
                coverage.with(Change.of(subjects)),
                reached);
    }

    /** A copy with other cases that only one side has. */
    public RunPlan with(List<Unmatched> oneSided) {
        return new RunPlan(
                formatVersion,
                run,
                settings,
                environments,
                groups,
                oneSided,
                comparisons,
                classes,
                resources,
                differences,
                warnings,
                impacts,
                counts,
                coverage,
                reach);
    }

    /**
     * Whether the old side's failure to link shows that a benchmark is of new code. If no case at all can find its classes, a
     * library is missing from an old side that was given by hand, and a gate must not pass.
     */
    public boolean showsNewCode(Failure unlinked, boolean anyCompared) {
        return !unlinked.toString().contains(NoClassDefFoundError.class.getName())
                || comparisons > groups.size()
                || !run.baseCommit().isEmpty()
                || impacts.stream().anyMatch(Impact::isNone)
                || anyCompared;
    }
}
