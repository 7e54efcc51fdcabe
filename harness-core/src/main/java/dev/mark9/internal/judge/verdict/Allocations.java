package dev.mark9.internal.judge.verdict;

import dev.mark9.internal.common.data.AllocationChange;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.stats.Stats;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares allocation across forks, since escape analysis can go one way in one launch and another in the next. */
final class Allocations {
    /** The threshold where the user gave none. Nothing fails by it. */
    private static final double NOTABLE = 0.01;

    private Allocations() {}

    /**
     * The change in bytes for one operation; null if a side's were not counted.
     *
     * @param enough whether there are enough forks for an interval
     * @param alphaOfChange the chance that an interval which shows a change may miss, which a table divides among its cases
     * @param alphaOfSame the same for one that shows none, which is the case's own
     */
    static @Nullable AllocationChange compare(
            CaseData baseline,
            CaseData rival,
            Settings settings,
            boolean enough,
            double alphaOfChange,
            double alphaOfSame) {
        double[] before = bytes(baseline);
        double[] after = bytes(rival);
        if (before.length == 0 || after.length == 0) {
            return null;
        } else if (!enough || before.length < 2 || after.length < 2) {
            return new AllocationChange(null, AllocationChange.Verdict.INCONCLUSIVE);
        }
        AllocationChange own = judge(before, after, settings, alphaOfSame);
        return own.verdict() == AllocationChange.Verdict.SAME ? own : judge(before, after, settings, alphaOfChange);
    }

    private static AllocationChange judge(double[] before, double[] after, Settings settings, double alpha) {
        double change = Stats.mean(after) - Stats.mean(before);
        double error = Stats.welchHalfWidth(before, after, alpha);
        return AllocationChange.of(
                new Interval(change, change - error, change + error),
                Stats.mean(before),
                settings.find(Options.ALLOC_THRESHOLD).orElse(NOTABLE));
    }

    private static double[] bytes(CaseData result) {
        return result.forks().stream()
                .map(fork -> fork.times().bytesPerOp())
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
    }
}
