package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.Work;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.Stats;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A case fails by its bytecodes under {@code --work-threshold} or
 * {@code --work-only}. A count is no time, so it never makes a case slower or clears it of that.
 */
public record WorkCriterion(Settings settings) implements Criterion {
    /** Why one count of each side gives no verdict. */
    public static final String NOT_REPEATED = "there was no time to see whether the counts repeat";

    /** Why counts that vary give none. */
    public static final String UNSTEADY = "its counts do not repeat";

    /** The threshold where the user gave none. */
    private static final double NOTABLE = 0.005;
    /** Counts that do not repeat are judged at this chance of error, which leaves room for a large table. */
    private static final double ALPHA = 0.001;
    /** Means over different calls can differ by this much for that reason alone. */
    private static final double OTHER_CALLS = 1.1;

    /** The least change that counts. */
    public double threshold() {
        return settings.find(Options.WORK_THRESHOLD).orElse(NOTABLE);
    }

    /** Whether more work fails a comparison. */
    public boolean gates() {
        return settings.has(Options.WORK_THRESHOLD) || settings.get(Options.WORK_ONLY);
    }

    /**
     * Judges one case.
     *
     * @param objection why a difference would prove nothing; empty if it would
     */
    public WorkChange judge(Work older, Work newer, String objection) {
        double threshold = threshold();
        double ratio = older.bytecodes() > 0 && newer.bytecodes() > 0
                ? newer.bytecodes() / older.bytecodes()
                : (newer.bytecodes() + 1) / (older.bytecodes() + 1);
        double[] changes = IntStream.range(
                        0, Math.min(older.forks().size(), newer.forks().size()))
                .mapToDouble(
                        fork -> (newer.forks().get(fork) - older.forks().get(fork)) / Math.max(1, older.bytecodes()))
                .toArray();
        boolean repeated = changes.length > 1;
        Interval interval = Interval.around(
                        ratio, repeated && !(older.exact() && newer.exact()) ? Stats.halfWidth(changes, ALPHA) : 0)
                .widen(older.calls() == newer.calls() || ratio == 1 ? 1 : OTHER_CALLS);
        AllocationChange.Verdict shown = interval.low() > 1 + threshold
                ? AllocationChange.Verdict.MORE
                : interval.high() < 1 / (1 + threshold)
                        ? AllocationChange.Verdict.LESS
                        : interval.high() <= 1 + threshold && interval.low() >= 1 / (1 + threshold)
                                ? AllocationChange.Verdict.SAME
                                : AllocationChange.Verdict.INCONCLUSIVE;
        String reason = !repeated
                ? NOT_REPEATED
                : shown == AllocationChange.Verdict.SAME
                        ? ""
                        : !objection.isEmpty()
                                ? objection
                                : shown != AllocationChange.Verdict.INCONCLUSIVE
                                        ? ""
                                        : older.calls() == newer.calls()
                                                ? UNSTEADY
                                                : "the sides were counted over different calls";
        return new WorkChange(
                ratio,
                interval,
                reason.isEmpty() ? shown : AllocationChange.Verdict.INCONCLUSIVE,
                threshold,
                WorkChange.Totals.of(older),
                WorkChange.Totals.of(newer),
                ChangedLines.of(older, newer),
                reason);
    }

    private Optional<WorkChange> gated(ComparisonData comparison) {
        return Optional.ofNullable(comparison.details().work()).filter(work -> gates());
    }

    @Override
    public boolean seesMore(ComparisonData comparison) {
        WorkChange work = comparison.details().work();
        return work != null && work.seemsMore();
    }

    @Override
    public Optional<String> regression(ComparisonData comparison) {
        return gated(comparison)
                .filter(WorkChange::isMore)
                .map(work -> "does more work: " + Units.change(work.ratio()));
    }

    @Override
    public Optional<String> doubt(ComparisonData comparison) {
        return gated(comparison)
                .filter(work -> work.verdict() == AllocationChange.Verdict.INCONCLUSIVE)
                .filter(work -> work.interval().high() > 1 + work.threshold()
                        || work.interval().relativeError() == 0)
                .map(work -> "is inconclusive on work");
    }

    @Override
    public Optional<String> unjudged(ComparisonData comparison) {
        if (gates() && !comparison.details().notCounted().isEmpty()) {
            return Optional.of(
                    "was not counted, because " + comparison.details().notCounted());
        }
        return gated(comparison)
                .filter(WorkChange::isLikelyMore)
                .map(work -> "likely does more work, " + Units.change(work.ratio()) + ", but " + work.reason());
    }
}
