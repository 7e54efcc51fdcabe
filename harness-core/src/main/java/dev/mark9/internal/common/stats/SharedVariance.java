package dev.mark9.internal.common.stats;

import java.util.LinkedHashMap;
import java.util.Map;

/** The variances of a table's rows, each of which is steadied by the others. */
public final class SharedVariance<K> {
    private final Map<K, Variance> rows = new LinkedHashMap<>();

    /**
     * Takes in a row's latest variance, and gives what it and the table say together.
     *
     * @param least what the table is taken to say at least, in size and in degrees of freedom
     */
    public Variance moderateAtLeast(K row, Variance own, Variance least) {
        rows.put(row, own);
        Variance table = Variance.shared(rows.values());
        return own.moderated(
                new Variance(Math.max(table.value(), least.value()), Math.max(table.degrees(), least.degrees())));
    }

    /** Likewise, with a prior that stands in while the table is too small, and is never worth more than the table. */
    public Variance moderate(K row, Variance own, Variance prior) {
        rows.put(row, own);
        Variance table = Variance.shared(rows.values());
        return own.moderated(
                table.degrees() == 0 ? prior : new Variance(table.value(), Math.max(table.degrees(), prior.degrees())));
    }
}
