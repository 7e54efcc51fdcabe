package dev.mark9.internal.judge.history;

import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.judge.verdict.Outcome;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a folder of results shows.
 *
 * @param runs oldest first
 * @param faults why the newest run cannot be judged whole
 */
public record History(List<Run> runs, List<Series> series, List<Finding> findings, List<String> faults) {
    /** One run. */
    public record Run(String file, String commit, String label, String startedAt) {
        /** The shortest name that says where it stands. */
        public String brief() {
            String hash = commit.matches("[0-9a-f]{40,}") ? commit.substring(0, 8) : commit;
            return hash.isEmpty() && label.isEmpty()
                    ? file.replaceFirst("(?i)\\.(json|s?csv)$", "")
                    : hash.isEmpty() || label.isEmpty() ? hash + label : hash + " (" + label + ")";
        }
    }

    /**
     * One case's times, with collector pauses.
     *
     * @param runs the index of each time's run
     * @param noise the standard deviation between runs, as a share; 0 if there are too few
     * @param seconds how long its newest measurement took
     */
    public record Series(
            String name,
            int[] runs,
            double[] ns,
            double[] relativeErrors,
            double noise,
            double seconds,
            boolean judged) {}

    /**
     * A change between two runs.
     *
     * @param name the case, or how many cases
     * @param before the index of the last run before it
     * @param after the index of the first run that has all of it
     */
    public record Finding(Kind kind, String name, int before, int after, double ratio, String detail) {}

    /** The kinds of change, the most pressing first. */
    public enum Kind {
        /** The newest run lies outside what the runs before it predict. */
        NEWEST,
        /** The newest run lacks a case that an earlier one has. */
        MISSING,
        /** Many cases stepped at once. */
        SHARED,
        STEP,
        /** A speed-up so large that the work may have gone. */
        SUSPICIOUS,
        INCLINE,
        /** A difference that came with another JVM, machine or method. */
        ENVIRONMENT
    }

    /** The verdict on the newest run. */
    public Outcome gate() {
        List<String> slower = findings.stream()
                .filter(finding -> finding.kind() == Kind.NEWEST && finding.ratio() > 1)
                .map(finding -> finding.name() + " is slower than its history: " + Units.change(finding.ratio()))
                .toList();
        return new Outcome(
                !faults.isEmpty() ? Outcome.FAILED : slower.isEmpty() ? Outcome.DONE : Outcome.REGRESSION,
                Stream.concat(faults.stream(), slower.stream()).toList());
    }
}
