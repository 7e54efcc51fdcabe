package dev.mark9.internal.tally;

import dev.mark9.internal.data.CaseHead;
import dev.mark9.internal.data.Environment;
import dev.mark9.internal.data.Note;
import dev.mark9.internal.data.RunHead;
import dev.mark9.internal.data.Unmatched;
import java.util.List;
import java.util.Objects;

/**
 * A run as planned: with its passes, all that is needed to work out its result.
 *
 * @param settings the options that were given, as arguments
 * @param comparisons how many there are in all shards together
 * @param classes a checksum of the class paths, if the run can be resumed
 * @param resources the same of their other files
 * @param differences what differs between the files of a comparison's sides
 * @param warnings those that are about the comparison as a whole
 */
public record Agenda(
        int formatVersion,
        RunHead run,
        List<String> settings,
        List<Environment> environments,
        List<List<CaseHead>> heats,
        List<Unmatched> unmatched,
        int comparisons,
        String classes,
        String resources,
        List<String> differences,
        List<Note> warnings) {
    public Agenda {
        resources = Objects.requireNonNullElse(resources, "");
        differences = Objects.requireNonNullElse(differences, List.of());
        warnings = Objects.requireNonNullElse(warnings, List.of());
    }
}
