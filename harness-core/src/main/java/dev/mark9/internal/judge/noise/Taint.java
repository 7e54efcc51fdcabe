package dev.mark9.internal.judge.noise;

import dev.mark9.internal.common.settings.Parsers;
import java.util.Arrays;
import java.util.List;

/** An observed cause of disturbance to a sample. */
public enum Taint {
    GC,
    JIT,
    CLASS_LOADING,
    PAGE_FAULTS,
    PREEMPTED,
    BUSY_CORE;

    private final String id = Parsers.spell(this);

    /** Its bit in a set of taints. Such sets are never stored. */
    @SuppressWarnings("EnumOrdinal")
    public int bit() {
        return 1 << ordinal();
    }

    public boolean in(int taints) {
        return (taints & bit()) != 0;
    }

    public String id() {
        return id;
    }

    public static List<String> ids(int taints) {
        return Arrays.stream(values())
                .filter(taint -> taint.in(taints))
                .map(Taint::id)
                .toList();
    }
}
