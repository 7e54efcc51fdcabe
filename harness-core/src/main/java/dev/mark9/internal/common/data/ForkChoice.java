package dev.mark9.internal.common.data;

import java.util.List;

/**
 * Which forks a case's times come from, and which of each fork's two figures.
 *
 * @param quietCore whether the figures are those from samples on a quiet core
 * @param usedForks the forks' indexes
 */
public record ForkChoice(boolean quietCore, List<Integer> usedForks) {
    public List<ForkData> from(List<ForkData> forks) {
        return usedForks.stream().map(forks::get).toList();
    }

    public double time(ForkData fork) {
        return quietCore ? fork.times().timeNs() : fork.times().anyCoreNs();
    }

    public double withGc(ForkData fork) {
        return time(fork) + fork.times().gcNs();
    }
}
