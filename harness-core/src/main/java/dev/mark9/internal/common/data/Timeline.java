package dev.mark9.internal.common.data;

import java.util.List;

/**
 * A fork's life in columns, a row for each turn, or for a few neighbouring turns in a long fork.
 *
 * @param seconds when the row ended
 * @param cleanNs the mean of its clean samples; 0 if it has none
 * @param discardedNs the mean of the others; 0 if it has none
 * @param cause the commonest taint among those, or empty
 * @param measured whether it counts towards the figures, and is not warm-up
 */
public record Timeline(
        float[] seconds,
        int[] samples,
        int[] discarded,
        float[] cleanNs,
        float[] discardedNs,
        List<String> cause,
        boolean[] measured) {}
