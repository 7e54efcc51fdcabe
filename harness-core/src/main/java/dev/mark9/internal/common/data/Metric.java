package dev.mark9.internal.common.data;

import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.fork.worker.protocol.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A group member's operations, or a user's counter.
 *
 *
 * @param threads those that added to it
 * @param total over the measured samples for a member, and over the measured rounds for a counter
 * @param perOp for each operation of the whole case
 * @param iterations the rounds, which JMH calls iterations, that a counter's total is of
 * @param perOpInterval across a case's forks; null in a fork
 * @param timeNs the time in which one of its threads adds one to it, likewise; null for events, or if a fork has none
 */
public record Metric(
        String name,
        Job.CountKind kind,
        int threads,
        double total,
        double perOp,
        long iterations,
        @Nullable Interval perOpInterval,
        @Nullable Interval timeNs) {
    public boolean isMember() {
        return kind == Job.CountKind.ROLE;
    }

    public boolean isEvents() {
        return kind == Job.CountKind.EVENTS;
    }

    public double perIteration() {
        return total / Math.max(1, iterations);
    }

    /** The one of the same name and kind in a fork. */
    public Optional<Metric> in(ForkData fork) {
        return fork.metrics().stream()
                .filter(other -> other.name.equals(name) && other.kind == kind)
                .findFirst();
    }

    /** One figure of it for each of these forks that has it. */
    public double[] series(List<ForkData> forks, ToDoubleFunction<Metric> figure) {
        return forks.stream()
                .flatMap(fork -> in(fork).stream())
                .mapToDouble(figure)
                .toArray();
    }

    /** Its time in each of the chosen forks in which it counted anything. */
    public double[] times(List<ForkData> forks, ForkChoice choice, ModeData mode) {
        return choice.from(forks).stream()
                .flatMapToDouble(fork -> in(fork).stream()
                        .filter(own -> own.perOp > 0)
                        .mapToDouble(own -> own.nanos(choice.withGc(fork), mode)))
                .toArray();
    }

    /** A case's metrics, from those of its forks. Times come from the forks that are used. */
    public static List<Metric> across(List<ForkData> forks, ForkChoice choice, ModeData mode, double alpha) {
        return forks.get(0).metrics().stream()
                .map(first -> {
                    double[] perOp = first.series(forks, Metric::perOp);
                    double mean = Stats.mean(perOp);
                    double error = perOp.length > 1 ? Stats.halfWidth(perOp, alpha) : 0;
                    double[] times = first.times(forks, choice, mode);
                    return new Metric(
                            first.name,
                            first.kind,
                            first.threads,
                            Arrays.stream(first.series(forks, Metric::total)).sum(),
                            mean,
                            (long) Arrays.stream(first.series(forks, each -> (double) each.iterations))
                                    .sum(),
                            new Interval(mean, mean - error, mean + error),
                            first.isEvents()
                                            || times.length < choice.usedForks().size()
                                    ? null
                                    : Interval.ofMean(times, alpha));
                })
                .toList();
    }
    /** The time in which one of its threads adds one to it, if an operation of the whole case takes this long. */
    public double nanos(double caseNanos, ModeData mode) {
        return caseNanos / mode.threads() * threads / perOp;
    }
}
