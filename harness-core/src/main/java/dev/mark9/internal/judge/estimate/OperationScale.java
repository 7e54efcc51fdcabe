package dev.mark9.internal.judge.estimate;

import dev.mark9.Mode;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.util.List;

/**
 * How a fork's calls become its figures.
 *
 * @param timedCalls the calls in each timing, if they were timed a few at a time; 0 if whole samples were
 * @param threads those that made the calls; 0 if the measuring thread did
 * @param rate whether the score is operations in a unit of time, so that a mean of iterations is a mean of rates
 */
public record OperationScale(
        double operationsPerCall, int timedCalls, List<Job.Count> counts, int threads, boolean rate) {
    public static final OperationScale PLAIN = new OperationScale(1, 0, List.of(), 0, false);

    public boolean threaded() {
        return threads > 0;
    }

    public static OperationScale of(Case subject, Job job) {
        int timedCalls = job.timedCalls() == 0 && subject.hasCallFixtures() && !job.threaded() ? 1 : job.timedCalls();
        return new OperationScale(
                subject.operationsPerCall(),
                timedCalls,
                job.counts(),
                job.threaded() ? job.threads() : 0,
                subject.mode().is(Mode.THROUGHPUT));
    }
}
