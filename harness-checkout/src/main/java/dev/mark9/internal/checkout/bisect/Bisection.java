package dev.mark9.internal.checkout.bisect;

import dev.mark9.internal.common.data.Interval;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Halves a line of commits whose ends are known to differ in speed. */
public final class Bisection {
    /** An unclear comparison is repeated with more time, up to this many tries in all. */
    public static final int TRIES = 2;
    /** A commit that holds less of a slowdown than this, on a log scale, is only a part of it. */
    private static final double DOMINANT_SHARE = 0.75;

    private final Commits commits;
    private final double threshold;
    private final List<Culprit> culprits = new ArrayList<>();

    /** What the search needs to know of commits. */
    public interface Commits {
        /** Whether it builds, and the case runs on it. */
        boolean works(String commit);

        /** Whether the case runs the same code on both. */
        boolean unchanged(String older, String newer);

        /**
         * Measures the newer against the older.
         *
         * @param attempt from 1; a later one gets more time
         */
        Change compare(String older, String newer, double threshold, int attempt);

        /** For a merge, the commits of the branch that it brought in, from where that left the other parent; otherwise none. */
        List<String> merged(String commit, String parent);
    }

    /** How one commit compares with another. */
    public record Change(Interval ratio, Verdict verdict) {}

    /**
     * A commit at which the search ended.
     *
     * @param parent the nearest earlier commit that works
     * @param skipped those between the two, which do not
     * @param change from the parent to it
     */
    public record Culprit(String commit, String parent, List<String> skipped, Change change) {
        public boolean isConfirmed() {
            return change.verdict() == Verdict.SLOWER;
        }
    }

    /**
     * What was found.
     *
     * @param culprits the earliest first; there is always one
     * @param spread whether no one commit holds most of the slowdown
     */
    public record Finding(List<Culprit> culprits, boolean spread) {}

    public Bisection(Commits commits, double threshold) {
        this.commits = commits;
        this.threshold = threshold;
    }

    /**
     * Searches.
     *
     * @param line from a fast commit to a slow one, both of which work
     * @param whole the confirmed ratio of those two
     */
    public Finding search(List<String> line, Interval whole) {
        Culprit first = narrow(line, whole);
        double share = Math.log(first.change.ratio().value()) / Math.log(whole.value());
        // A small share is put down to noise if the two intervals overlap, and an unconfirmed commit may be all of it
        // too.
        boolean spread = share < DOMINANT_SHARE && first.change.ratio().high() < whole.low();
        int parent = line.indexOf(first.parent);
        if (spread && parent > 0) {
            Change before = decide(line.get(0), first.parent, threshold);
            if (before.verdict == Verdict.SLOWER) {
                search(line.subList(0, parent + 1), before.ratio);
            }
        }
        List<String> branch =
                first.isConfirmed() && first.skipped.isEmpty() ? commits.merged(first.commit, first.parent) : List.of();
        if (branch.size() > 1 && commits.works(branch.get(0)) && commits.works(branch.get(branch.size() - 1))) {
            Change within = decide(branch.get(0), branch.get(branch.size() - 1), threshold);
            if (within.verdict == Verdict.SLOWER) {
                return new Finding(culprits, search(branch, within.ratio).spread || spread);
            }
        }
        culprits.add(first);
        return new Finding(culprits, spread);
    }

    /** Finds the commit at which half of the slowdown has come, and compares it with its parent on fresh forks. */
    private Culprit narrow(List<String> line, Interval whole) {
        double half = Math.sqrt(whole.value()) - 1;
        List<String> open = new ArrayList<>(line);
        while (open.size() > 2) {
            int middle = open.size() / 2;
            String commit = open.get(middle);
            if (!commits.works(commit)) {
                open.remove(middle);
            } else if (!commits.unchanged(open.get(0), commit)
                    && (commits.unchanged(commit, open.get(open.size() - 1))
                            || decide(line.get(0), commit, half).ratio.value() > 1 + half)) {
                open = open.subList(0, middle + 1);
            } else {
                open = open.subList(middle, open.size());
            }
        }
        String parent = open.get(0);
        String commit = open.get(1);
        return new Culprit(
                commit,
                parent,
                List.copyOf(line.subList(line.indexOf(parent) + 1, line.indexOf(commit))),
                decide(parent, commit, threshold));
    }

    private Change decide(String older, String newer, double least) {
        Change change = commits.compare(older, newer, least, 1);
        for (int attempt = 2; attempt <= TRIES && change.verdict == Verdict.INCONCLUSIVE; attempt++) {
            change = commits.compare(older, newer, least, attempt);
        }
        return change;
    }
}
