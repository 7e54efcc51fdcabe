package dev.mark9.internal.tally;

import dev.mark9.internal.data.Failure;
import dev.mark9.internal.data.ForkData;
import java.util.Map;

/**
 * One fork of each case of a heat that is still running, or the failure that cut them short.
 *
 * @param forks by the case's index in its heat
 * @param seconds the time it took
 */
public record Pass(int heat, Map<Integer, ForkData> forks, Map<Integer, Failure> failures, double seconds) {}
