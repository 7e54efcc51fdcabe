package dev.mark9.internal.common.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which forks a case's times come from, and how each fork's figure is read.
 *
 * @param quietCore whether the figures are those from samples on a quiet core
 * @param usedForks the forks' indexes
 * @param clock what brings the figures to the clock's top speed; null if they are as measured
 */
public record ForkChoice(
        boolean quietCore,
        List<Integer> usedForks,
        @Nullable ClockFit clock) {
    public ForkChoice(boolean quietCore, List<Integer> usedForks) {
        this(quietCore, usedForks, null);
    }

    public ForkChoice at(@Nullable ClockFit fit) {
        return new ForkChoice(quietCore, usedForks, fit);
    }

    public List<ForkData> from(List<ForkData> forks) {
        return usedForks.stream().map(forks::get).toList();
    }

    public double time(ForkData fork) {
        return (quietCore ? fork.times().timeNs() : fork.times().anyCoreNs()) * scale(fork);
    }

    /** By what a fork's time is multiplied, to take out what a slower clock added. */
    public double scale(ForkData fork) {
        double pace = fork.core().paceNs();
        return clock == null || pace <= 0 ? 1 : Math.pow(clock.topPaceNs() / pace, clock.slope());
    }

    public double withGc(ForkData fork) {
        return time(fork) + fork.times().gcNs();
    }
}
