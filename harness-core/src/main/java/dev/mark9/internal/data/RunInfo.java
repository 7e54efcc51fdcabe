package dev.mark9.internal.data;

import dev.mark9.internal.settings.Shard;
import java.util.List;

/**
 * What is known of a run before it starts.
 *
 * @param command {@code run}, {@code compare} or {@link #TASKS}
 * @param arguments the command's operands and options, with which it can be run again
 * @param startedAt empty if unknown, as are the commit and the label
 * @param suite a checksum of the names of all shards' cases
 */
public record RunInfo(
        String mark9Version,
        String command,
        List<String> arguments,
        String startedAt,
        long seed,
        String commit,
        String label,
        Shard shard,
        String suite) {
    /** Lambdas, measured through the API. */
    public static final String TASKS = "tasks";

    public boolean isComparison() {
        return command.equals("compare");
    }

    public RunInfo of(Shard part, String whole, List<String> newArguments) {
        return new RunInfo(mark9Version, command, newArguments, startedAt, seed, commit, label, part, whole);
    }

    /** Whether the two could be shards of one run. */
    public boolean isOfSameSuite(RunInfo other) {
        return commit.equals(other.commit) && suite.equals(other.suite) && shard.count() == other.shard.count();
    }
}
