package dev.mark9.internal.schedule;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.StopReason;
import dev.mark9.internal.estimate.CaseFigures;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.stats.Stats;
import dev.mark9.result.Verdict;
import java.util.Map;
import java.util.Optional;

/** A group stops as soon as it has its answer: a verdict in a gate, and otherwise figures of the precision that was asked for. */
final class AnswerRule implements CaseRule {
    /** A narrow interval from fewer forks is too often luck, or has missed a level that some launches settle at. */
    static final int MIN_PRECISE_FORKS = 6;

    /** Stopping when the interval happens to be narrow makes it miss more often; a smaller alpha pays that back. */
    static final double ALPHA_SHARE = 0.5;

    @Override
    public Optional<Decision> check(GroupResults group) {
        Map<Integer, CaseData> figures = group.figures();
        if (group.lacksQuietForks()
                || group.comparisons(figures).stream().anyMatch(each -> each.verdict() == Verdict.INCONCLUSIVE)) {
            return Optional.empty();
        } else if (group.gate && group.isCompared()) {
            return Decision.stop(StopReason.DECIDED);
        }
        Settings settings = group.settings;
        boolean precise = figures.values().stream()
                .allMatch(result -> result.usedForks().size() >= MIN_PRECISE_FORKS
                        && CaseFigures.relativeError(
                                        Stats.of(result.used(), result.choice()::time), settings.alpha() * ALPHA_SHARE)
                                <= settings.get(Options.PRECISION));
        return precise ? Decision.stop(StopReason.PRECISE) : Optional.empty();
    }
}
