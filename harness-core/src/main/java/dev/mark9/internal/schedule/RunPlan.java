package dev.mark9.internal.schedule;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.mark9.internal.data.CaseInfo;
import dev.mark9.internal.data.Environment;
import dev.mark9.internal.data.Impact;
import dev.mark9.internal.data.RunInfo;
import dev.mark9.internal.data.Unmatched;
import dev.mark9.internal.data.WarningData;
import dev.mark9.internal.history.Drift;
import java.util.List;
import java.util.Objects;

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
 * @param drift the relative standard deviation between runs that this machine had shown; 0 if none was known
 * @param busyDrift the same for a case that meets a busy host
 * @param impacts whether the change can touch each case; empty if that was not looked at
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
        double drift,
        double busyDrift,
        List<Impact> impacts) {
    public RunPlan {
        resources = Objects.requireNonNullElse(resources, "");
        differences = Objects.requireNonNullElse(differences, List.of());
        warnings = Objects.requireNonNullElse(warnings, List.of());
        impacts = Objects.requireNonNullElse(impacts, List.of());
    }

    public RunPlan withDrift(Drift known) {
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
                known.sd(),
                known.busySd(),
                impacts);
    }
}
