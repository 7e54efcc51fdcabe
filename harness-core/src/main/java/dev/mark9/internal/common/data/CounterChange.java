package dev.mark9.internal.common.data;

import org.jspecify.annotations.Nullable;

/**
 * A user's counter on the two sides of a comparison. It is shown and not judged, since only its author knows whether more
 * is better.
 *
 * @param per {@code op} or {@code iteration}
 * @param ratio new over old; null unless both are above zero
 */
public record CounterChange(
        String name,
        String per,
        double baseline,
        double value,
        @Nullable Interval ratio) {}
