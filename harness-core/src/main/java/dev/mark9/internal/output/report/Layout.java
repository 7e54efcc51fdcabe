package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Parsers;

/** What a result's report is about, which decides its tables. */
enum Layout {
    /** The figures of {@code run}. */
    TIMES,
    /** The figures of {@code count}. */
    COUNTS,
    /** A verdict for each benchmark. */
    VERDICTS,
    /** A comparison of unit tests, by cause. */
    FINDINGS,
    /** The places that {@code grow} has found. */
    GROWTH;

    static Layout of(RunData run) {
        if (run.run().isComparison()) {
            return run.ofTests() ? FINDINGS : VERDICTS;
        }
        return run.run().command().equals(Parsers.spell(Command.GROW)) ? GROWTH : run.isTimed() ? TIMES : COUNTS;
    }

    /** Whether each case has an old and a new side. */
    boolean hasSides() {
        return this == VERDICTS || this == FINDINGS;
    }

    String title() {
        return hasSides() ? "Mark9 comparison" : "Mark9 results";
    }

    /** The outcome in a line; empty where there is none. */
    String headline(RunData run) {
        return hasSides() ? Headline.of(run) : this == GROWTH ? GrowthReport.headline(run) : "";
    }
}
