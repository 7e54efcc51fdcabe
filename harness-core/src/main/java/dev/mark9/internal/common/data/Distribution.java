package dev.mark9.internal.common.data;

import dev.mark9.internal.common.stats.Density;
import dev.mark9.internal.common.stats.Summary;
import java.util.List;

/**
 * The clean samples of one fork, in nanoseconds per operation.
 *
 * @param blockNs the means of a few equal stretches, which are nearer to independent than samples are
 * @param binNs the middles of the histogram's occupied bins, which are equal in width on a log scale
 */
public record Distribution(
        Summary summary, double mvalue, List<Density.Peak> peaks, double[] blockNs, float[] binNs, int[] binCounts) {}
