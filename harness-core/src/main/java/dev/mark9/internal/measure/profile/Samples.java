package dev.mark9.internal.measure.profile;

import java.util.List;
import java.util.Map;

/**
 * What a profiler saw of the benchmark's own code in one fork.
 *
 * @param time the samples of each stack, from the outermost frame
 * @param allocation the bytes of each stack, whose last frame is the type
 */
record Samples(Map<List<Frame>, Double> time, Map<List<Frame>, Double> allocation) {
    static final String LOOP = "(the loop)";

    /** How a method was running. */
    enum Form {
        INLINED,
        COMPILED,
        OTHER
    }

    /**
     * One method on a stack.
     *
     * @param method {@code pkg.Class.name}
     */
    record Frame(String method, Form form) {}

    /** A method's or a type's name without what differs in every run: the number and the address of a hidden class. */
    static String tidy(String name) {
        return name.contains("$Mark9Loop") ? LOOP : name.replaceFirst("(\\$\\d+)?[+/.]0x\\p{XDigit}+(\\.\\d+)?", "");
    }

    static double total(Map<?, Double> amounts) {
        return amounts.values().stream().mapToDouble(Double::doubleValue).sum();
    }
}
