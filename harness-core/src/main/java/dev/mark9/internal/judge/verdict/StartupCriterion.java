package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Units;
import java.util.Optional;

/** Where nothing is timed, a start-up whose work has grown much fails by that. */
record StartupCriterion() implements Criterion {
    @Override
    public Optional<String> regression(ComparisonData comparison) {
        return comparison
                .effects()
                .grownStartup()
                .map(startup -> "does more work at start-up: " + Units.change(startup.ratio()));
    }
}
