package dev.mark9.internal.measure.tests;

import dev.mark9.internal.common.process.Parallel;
import dev.mark9.internal.common.settings.Options;
import java.util.List;

/** The one or two sides of a suite. They run at the same time, until a test fails on one alone and so may have met the other at a port or a file. */
final class TestSides {
    final List<TestSide> all;
    private boolean together;

    TestSides(List<TestSide> all) {
        this.all = all;
        together = !all.get(0).tools.settings.get(Options.ONE_AT_A_TIME);
    }

    /** Has each side follow some orders, and then some steps. */
    List<Answers> run(List<String> first, List<Step> steps) {
        List<Answers> answers =
                Parallel.map(all, together ? 2 : 1, side -> new TestForks(side, first, List::of).run(steps));
        if (together && answers.stream().map(Answers::failures).distinct().count() > 1) {
            together = false;
            return run(first, steps);
        }
        return answers;
    }
}
