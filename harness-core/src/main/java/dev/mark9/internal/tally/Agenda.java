package dev.mark9.internal.tally;

import dev.mark9.internal.data.CaseHead;
import dev.mark9.internal.data.Environment;
import dev.mark9.internal.data.RunHead;
import dev.mark9.internal.data.Unmatched;
import java.util.List;

/**
 * A run as planned: with its passes, all that is needed to work out its result.
 *
 * @param settings the options that were given, as arguments
 * @param comparisons how many there are in all shards together
 * @param classes a checksum of the class paths, if the run can be resumed
 */
public record Agenda(
        int formatVersion,
        RunHead run,
        List<String> settings,
        List<Environment> environments,
        List<List<CaseHead>> heats,
        List<Unmatched> unmatched,
        int comparisons,
        String classes) {}
