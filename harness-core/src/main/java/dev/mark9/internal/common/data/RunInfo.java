package dev.mark9.internal.common.data;

import dev.mark9.internal.common.settings.Caller;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Shard;
import java.util.List;
import java.util.Objects;

/**
 * What is known of a run before it starts.
 *
 * @param command {@code run}, {@code compare} or {@link #TASKS}
 * @param arguments the command's operands and options, with which it can be run again
 * @param startedAt empty if unknown, as are the commit and the label
 * @param suite a checksum of the names of all shards' cases, and of what a comparison's sides were made from
 * @param baseCommit the commit of a comparison's old side; empty if unknown
 * @param uncommitted whether what was built had changes beyond {@code commit}
 * @param baseBranch the name that the old side was given by, and {@code branch} the one that was checked out; empty if there is none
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
        String suite,
        String baseCommit,
        boolean uncommitted,
        Caller caller,
        String baseBranch,
        String branch) {
    /** Lambdas, measured through the API. */
    public static final String TASKS = "tasks";

    public RunInfo {
        arguments = Options.masked(arguments);
        baseCommit = Objects.requireNonNullElse(baseCommit, "");
        caller = Objects.requireNonNullElse(caller, Caller.CLI);
        baseBranch = Objects.requireNonNullElse(baseBranch, "");
        branch = Objects.requireNonNullElse(branch, "");
    }

    /** Describes a run that was not made from a command line. */
    public static RunInfo bare(String command, long seed, String commit) {
        return new RunInfo(
                "", command, List.of(), "", seed, commit, "", Shard.WHOLE, "", "", false, Caller.CLI, "", "");
    }

    /** A copy that names the two commits of a comparison. */
    public RunInfo between(String base, String head, boolean withChanges) {
        return new RunInfo(
                mark9Version,
                command,
                arguments,
                startedAt,
                seed,
                head.isEmpty() ? commit : head,
                label,
                shard,
                suite,
                base,
                withChanges,
                caller,
                baseBranch,
                branch);
    }

    /** A copy with the names of those commits. */
    public RunInfo onBranches(String base, String head) {
        return new RunInfo(
                mark9Version,
                command,
                arguments,
                startedAt,
                seed,
                commit,
                label,
                shard,
                suite,
                baseCommit,
                uncommitted,
                caller,
                base,
                head);
    }

    /** A copy with a checksum of what its sides were made from, for use before the run is planned. */
    public RunInfo madeFrom(String checksum) {
        return of(shard, checksum, arguments);
    }

    public boolean isComparison() {
        return command.equals("compare");
    }

    public RunInfo of(Shard part, String whole, List<String> newArguments) {
        return new RunInfo(
                mark9Version,
                command,
                newArguments,
                startedAt,
                seed,
                commit,
                label,
                part,
                whole,
                baseCommit,
                uncommitted,
                caller,
                baseBranch,
                branch);
    }

    /** Whether the two could be shards of one run. */
    public boolean isOfSameSuite(RunInfo other) {
        return commit.equals(other.commit)
                && baseCommit.equals(other.baseCommit)
                && suite.equals(other.suite)
                && shard.count() == other.shard.count();
    }
}
