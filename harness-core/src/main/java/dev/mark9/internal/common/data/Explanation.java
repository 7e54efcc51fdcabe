package dev.mark9.internal.common.data;

import java.util.List;
import java.util.Map;

/**
 * What profiles of both sides say of a change. Times and bytes are for one operation.
 *
 * @param profiler {@code async-profiler} or {@code jfr}; empty if none ran
 * @param methods those whose time moved most, the largest share of the change first
 * @param note why no method is named; empty if one is
 * @param oldStacks the time in each stack, whose frames are joined by semicolons from the outermost
 */
public record Explanation(
        String profiler,
        List<MethodChange> methods,
        List<NewAllocation> allocations,
        List<LostInlining> inlining,
        String note,
        Map<String, Double> oldStacks,
        Map<String, Double> newStacks) {
    /** How a method's bytecode compares with the other side's. One that a side lacks is {@code NEW}. */
    public enum Bytecode {
        CHANGED,
        NEW,
        SAME
    }

    /**
     * A method whose time grew.
     *
     * @param method {@code pkg.Class.name}
     * @param mostlyIn the method that it calls, directly or not, which holds most of the growth; empty if none does
     */
    public record MethodChange(String method, double oldNs, double newNs, Bytecode bytecode, String mostlyIn) {}

    /** A method that allocates more of a type. */
    public record NewAllocation(String method, String type, double oldBytes, double newBytes) {}

    /** A hot call that the JIT inlined on the old side, and does not on the new. */
    public record LostInlining(String caller, String callee) {}

    /** One that only says why there is none. */
    public static Explanation lacking(String note) {
        return new Explanation("", List.of(), List.of(), List.of(), note, Map.of(), Map.of());
    }
}
