package dev.mark9.internal.estimate;

import dev.mark9.Mode;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.worker.protocol.Job;
import java.util.List;

/**
 * How a fork's calls become its figures.
 *
 * @param timedCalls the calls in each timing, if they were timed a few at a time; 0 if whole samples were
 * @param threaded whether the calls were made on threads of their own
 * @param rate whether the score is operations in a unit of time, so that a mean of iterations is a mean of rates
 */
public record OperationScale(
        double operationsPerCall, int timedCalls, List<Job.Count> counts, boolean threaded, boolean rate) {
    public static final OperationScale PLAIN = new OperationScale(1, 0, List.of(), false, false);

    public static OperationScale of(Case subject, Job job) {
        int timedCalls = job.timedCalls() == 0 && subject.hasCallFixtures() && !job.threaded() ? 1 : job.timedCalls();
        return new OperationScale(
                subject.operationsPerCall(),
                timedCalls,
                job.counts(),
                job.threaded(),
                subject.mode().is(Mode.THROUGHPUT));
    }
}
