package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import java.util.List;
import java.util.Optional;

/** One measure by which a comparison judges its cases. */
public interface Criterion {
    /** Whether it has seen a change that owes nothing to the timing's noise, so that the timing should look closely. */
    default boolean seesMore(ComparisonData comparison) {
        return false;
    }

    /** Whether it has seen a change that must stand on enough pairs before it counts. */
    default boolean awaitsPairs(ComparisonData comparison) {
        return false;
    }

    /** Whether the case has neither passed nor failed by it, and more pairs could settle that. */
    default boolean needsMore(ComparisonData comparison) {
        return false;
    }

    /** Why the case is a regression by it, in words that follow the case's name; empty if it is none. */
    Optional<String> regression(ComparisonData comparison);

    /** What it has no verdict on although the gate depends on that, in words that follow the case's name. */
    default Optional<String> doubt(ComparisonData comparison) {
        return Optional.empty();
    }

    /** Why the case must not pass although it has no verdict, in words that follow its name; empty if it may. */
    default Optional<String> unjudged(ComparisonData comparison) {
        return Optional.empty();
    }

    /** The criteria that judge a comparison with these settings. */
    static List<Criterion> all(Settings settings) {
        return settings.get(Options.WORK_ONLY)
                ? List.of(new WorkCriterion(settings), new MemoryCriterion(settings), new StartupCriterion())
                : List.of(
                        new TimeCriterion(),
                        new AllocationCriterion(settings),
                        new WorkCriterion(settings),
                        new MemoryCriterion(settings));
    }
}
