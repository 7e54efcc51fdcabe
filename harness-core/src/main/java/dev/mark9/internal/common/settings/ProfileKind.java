package dev.mark9.internal.common.settings;

import java.util.List;

/** The ways to ask why a case takes the time it does. Most have the names of JMH's profilers. */
public enum ProfileKind {
    ASYNC(
            "flame graphs of CPU time, allocation, locks or wall time, by async-profiler",
            "event",
            "output",
            "dir",
            "interval",
            "alloc",
            "lock",
            "depth",
            "threads",
            "simple",
            "sig",
            "title",
            "minwidth",
            "direction",
            "cstack",
            "include",
            "exclude",
            "alluser"),
    JFR("hot methods, allocation sites and thread states, from a flight recording", "dir"),
    STACK("the same as jfr"),
    INLINING("what the top compiler inlined, and why not"),
    ASM("the machine code of the loop"),
    PERFASM(
            "the hottest machine code, with each instruction's share and source line",
            "events",
            "frequency",
            "hotThreshold",
            "top"),
    PERF("the totals of Linux's perf stat", "events"),
    PERFNORM("the counters of Linux's perf stat for one operation", "events"),
    PAUSES("stalls that a thread beside the benchmark notices", "period", "threshold"),
    SAFEPOINTS("the pauses at safepoints, and the time to reach them"),
    COMP("the compiler's time"),
    CL("classes loaded and unloaded"),
    MEMPOOL("the peak use of each memory pool"),
    GC("nothing more, since allocation and collections are always reported");

    public final String description;
    private final String options;

    ProfileKind(String description, String... options) {
        this.description = description;
        this.options = String.join(" ", options);
    }

    /** The options that it honours. */
    public List<String> options() {
        return options.isEmpty() ? List.of() : List.of(options.split(" ", -1));
    }
}
