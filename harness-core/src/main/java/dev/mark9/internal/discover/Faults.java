package dev.mark9.internal.discover;

import java.util.List;

/** Collects the problems of one benchmark. */
final class Faults {
    private final String benchmark;
    private final List<Problem> problems;

    Faults(String benchmark, List<Problem> problems) {
        this.benchmark = benchmark;
        this.problems = problems;
    }

    void add(String member, String rule, String fix) {
        problems.add(new Problem(benchmark, member, rule, fix));
    }
}
