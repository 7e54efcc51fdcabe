package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.common.stats.Variance;
import dev.mark9.internal.judge.estimate.CaseFigures;
import java.util.Optional;

/** A group stops as soon as it has its answer: a verdict in a gate, and otherwise figures of the precision that was asked for. */
final class AnswerRule implements CaseRule {
    /** A narrow interval from fewer forks is too often luck, or has missed a level that some launches settle at. */
    static final int MIN_PRECISE_FORKS = 6;

    /** Stopping when the interval happens to be narrow makes it miss more often; a smaller alpha pays that back. */
    static final double ALPHA_SHARE = 0.5;

    /** Whether a case's forks agree to within the precision that was asked for. */
    static boolean isPrecise(CaseData result, Variance usual, Settings settings) {
        return result.usedForks().size() >= MIN_PRECISE_FORKS
                && CaseFigures.launchError(
                                Stats.of(result.used(), result.choice()::time),
                                own -> own.moderated(usual),
                                settings.alpha() * ALPHA_SHARE)
                        <= settings.get(Options.PRECISION);
    }

    @Override
    public Optional<Decision> check(GroupResults group) {
        return group.lacksQuietForks() || group.isUndecided()
                ? Optional.empty()
                : group.answer().flatMap(Decision::stop);
    }
}
