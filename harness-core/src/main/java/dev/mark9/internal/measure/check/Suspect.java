package dev.mark9.internal.measure.check;

import dev.mark9.internal.define.model.Case;
import java.util.Map;
import java.util.Set;

/**
 * A case that may measure the wrong thing.
 *
 * @param corrected the same without the fault, once its corrected classes are on its class path
 * @param observation what is suspect, as a clause that begins with where it is
 * @param lines the numbers of those that are corrected, by their methods
 */
public record Suspect(Case original, Case corrected, String observation, Map<String, Set<Integer>> lines) {
    /** A change in one call that is smaller than this may be the correction's own cost. */
    static final double LEAST_NANOS = 0.5;

    Suspect(Case original, Case corrected, String observation) {
        this(original, corrected, observation, Map.of());
    }
}
