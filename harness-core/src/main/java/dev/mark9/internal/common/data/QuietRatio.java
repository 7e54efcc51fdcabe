package dev.mark9.internal.common.data;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/**
 * What is known of the busy-core probe's reading on a quiet core. A file holds it as one number, in which two values are
 * no readings; nothing else knows those.
 *
 * @param ratio the reading, if it is known
 */
public record QuietRatio(Kind kind, double ratio) {
    public static final QuietRatio UNKNOWN = new QuietRatio(Kind.UNKNOWN, 0);
    public static final QuietRatio ONLY_BUSY = new QuietRatio(Kind.ONLY_BUSY, 1000);

    /** How much is known. */
    public enum Kind {
        /** The probe did not run, or could tell nothing. */
        UNKNOWN,
        /** The core has only been seen busy. */
        ONLY_BUSY,
        KNOWN
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static QuietRatio of(double ratio) {
        return ratio == UNKNOWN.ratio
                ? UNKNOWN
                : ratio == ONLY_BUSY.ratio ? ONLY_BUSY : new QuietRatio(Kind.KNOWN, ratio);
    }

    @JsonValue
    double stored() {
        return ratio;
    }
}
