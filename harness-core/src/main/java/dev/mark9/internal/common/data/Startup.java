package dev.mark9.internal.common.data;

import java.util.List;
import java.util.Map;

/**
 * What is loaded and executed only once, up to the end of the first call.
 *
 * @param classes those outside the JDK
 * @param bytecodes of the initialisers, of the set-up, and of what the first call does beyond the second
 * @param exact whether both came out the same in every fork; if not the bytecodes are a mean
 * @param methods those that matter, the dearest first
 */
public record Startup(int classes, double bytecodes, boolean exact, List<Work.Method> methods) {
    /** Loading a class takes about as long as so many bytecodes do in a cold JVM. */
    private static final double CLASS_BYTECODES = 30_000;

    /** About ten milliseconds' worth. Less is lost in the start of any JVM. */
    public static final double NOTABLE = 1e6;

    public static double effort(int classes, double bytecodes) {
        return CLASS_BYTECODES * classes + bytecodes;
    }

    public double effort() {
        return effort(classes, bytecodes);
    }

    Startup pruned(double share) {
        return new Startup(classes, bytecodes, exact, Work.pruned(methods, share * bytecodes));
    }

    /** As the work of a case that times it. */
    public Work asWork() {
        return new Work(
                bytecodes,
                0,
                0,
                0,
                0,
                true,
                new Interval(bytecodes, bytecodes, bytecodes),
                List.of(bytecodes, bytecodes),
                1,
                List.of(),
                methods,
                Map.of());
    }
}
