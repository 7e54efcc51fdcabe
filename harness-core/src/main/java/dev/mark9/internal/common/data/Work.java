package dev.mark9.internal.common.data;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one operation executes, as counted.
 *
 * @param bytecodes the instructions executed, with the JDK's, and one for each element of a bulk copy
 * @param locks monitors entered, and atomic operations
 * @param exact whether all five counts came out the same in every fork, and chance had no part; if not they are means
 * @param interval the interval of the bytecodes, over the forks
 * @param forks each fork's bytecodes. The forks in one place of two such lists had the same identity hashes
 * @param calls the calls that were counted in each fork, or on each of its threads
 * @param leftOut what ran and could not be counted, in words
 * @param methods those that matter, the dearest first
 * @param stacks the bytecodes in each stack, whose frames are joined by semicolons from the outermost
 * @param retainedBytes what it leaves alive on the heap that was not alive before; null if that could not be seen
 * @param retained the same in detail
 * @param state what the benchmark's objects hold after their set-up; null if that could not be seen
 * @param leak null unless one was found
 * @param startup null for a unit test
 */
public record Work(
        double bytecodes,
        double objects,
        double bytes,
        double locks,
        double exceptions,
        boolean exact,
        Interval interval,
        List<Double> forks,
        int calls,
        List<String> leftOut,
        List<Method> methods,
        Map<String, Double> stacks,
        @Nullable Double retainedBytes,
        @Nullable Footprint retained,
        @Nullable Footprint state,
        @Nullable Leak leak,
        @Nullable Startup startup) {
    /** A result file keeps the methods that have this share of the work. */
    public static final double KEPT = 0.01;

    /** Stands for the caller of a thread's first method outside the JDK, and of an initialiser. */
    public static final String THREADS = "(threads)";

    /** The counts alone. */
    public Work(
            double bytecodes,
            double objects,
            double bytes,
            double locks,
            double exceptions,
            boolean exact,
            Interval interval,
            List<Double> forks,
            int calls,
            List<String> leftOut,
            List<Method> methods,
            Map<String, Double> stacks) {
        this(
                bytecodes,
                objects,
                bytes,
                locks,
                exceptions,
                exact,
                interval,
                forks,
                calls,
                leftOut,
                methods,
                stacks,
                null,
                null,
                null,
                null,
                null);
    }

    /**
     * A method outside the JDK.
     *
     * @param method {@code pkg.Class.name}
     * @param file its source file's name; empty if unknown
     * @param lines those that ran, in order
     */
    public record Method(String method, String file, double calls, List<Line> lines) {
        /** Its own, with the JDK's code that it called. */
        public double bytecodes() {
            return lines.stream().mapToDouble(Line::bytecodes).sum();
        }

        /** Its bytecodes, with those of the methods that it called. */
        public double inclusive() {
            return lines.stream().mapToDouble(Line::inclusive).sum();
        }
    }

    /**
     * A line of source.
     *
     * @param line 0 if the class does not say
     * @param hash a checksum of its instructions
     * @param runs how often it ran
     * @param bytecodes its own, with the JDK's code that it called
     * @param calls how often it called each method that it names
     * @param callees the methods outside the JDK that ran for it, called by it or by the JDK
     */
    public record Line(
            int line, int hash, double runs, double bytecodes, Map<String, Double> calls, Map<String, Callee> callees) {
        public double inclusive() {
            return bytecodes
                    + callees.values().stream().mapToDouble(Callee::bytecodes).sum();
        }
    }

    /** The calls of one method from one line, and all that they executed. */
    public record Callee(double calls, double bytecodes) {}

    /** A copy without the methods that have less than this share of the bytecodes, with what they call. */
    public Work pruned(double share) {
        return with(
                pruned(methods, share * bytecodes),
                retained,
                state,
                leak,
                startup == null ? null : startup.pruned(share));
    }

    static List<Method> pruned(List<Method> methods, double least) {
        return methods.stream().filter(method -> method.inclusive() >= least).toList();
    }

    /** A copy with these methods, and with what was seen beside the counts. */
    public Work with(
            List<Method> kept,
            @Nullable Footprint retained,
            @Nullable Footprint state,
            @Nullable Leak leak,
            @Nullable Startup startup) {
        return new Work(
                bytecodes,
                objects,
                bytes,
                locks,
                exceptions,
                exact,
                interval,
                forks,
                calls,
                leftOut,
                kept,
                stacks,
                retained == null ? null : retained.bytes(),
                retained,
                state,
                leak,
                startup);
    }
}
