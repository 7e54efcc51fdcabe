package dev.mark9.internal.define.discovery;

import java.util.List;

/** Collects the problems of one benchmark. */
public final class ProblemCollector {
    private final String benchmark;
    private final List<Problem> problems;

    public ProblemCollector(String benchmark, List<Problem> problems) {
        this.benchmark = benchmark;
        this.problems = problems;
    }

    public void add(String member, String rule, String fix) {
        problems.add(new Problem(benchmark, member, rule, fix));
    }
}
