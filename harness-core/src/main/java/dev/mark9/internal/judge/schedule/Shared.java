package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.SharedVariance;
import dev.mark9.internal.common.stats.Variance;
import dev.mark9.internal.judge.noise.QuietForks;
import dev.mark9.internal.judge.noise.TopClock;
import dev.mark9.internal.judge.verdict.ComparisonTable;

/** What all groups of a run have in common. */
record Shared(
        Aim aim,
        Settings settings,
        ComparisonTable table,
        TableBudget budget,
        QuietForks quiet,
        TopClock clock,
        SharedVariance<CaseId> variances) {

    /** What is known of a case's relative variance before it has had a fork. */
    Variance usualVariance() {
        return aim.usualVariance(settings);
    }
}
