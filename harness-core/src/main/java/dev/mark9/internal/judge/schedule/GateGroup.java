package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.JitUsed;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.settings.Jit;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.judge.verdict.Launches;
import dev.mark9.internal.judge.verdict.LikelyRegression;
import dev.mark9.internal.judge.verdict.PairedComparison;
import dev.mark9.internal.judge.verdict.Thresholds;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The two sides of a case of a comparison. In forks it asks only whether the new side is slower. A test in one JVM may assert a
 * speed-up too.
 */
final class GateGroup extends GroupResults {
    /** The share of its budget that is for its counting and its pairs. The rest is for calibrating. */
    private static final double MEASURING = 0.95;

    /** How many budgets a case gets under {@code --until-decided}. */
    private static final int UNTIL_DECIDED = 10;

    /** Until two passes have shown otherwise, it is expected to need this share of its budget. */
    private static final double UNKNOWN_NEED = 0.8;

    /** Fewer pairs say too little of how many more are needed. */
    private static final int MIN_PAIRS_TO_GIVE_UP = 8;

    /** The estimate of the time that is needed is rough, and a last look decides with about half of it. Giving up saves 0.8 s a resampled harmless case. */
    private static final double OUT_OF_REACH = 3;

    private final @Nullable Counted counted;
    private String naturalBecause = "";
    private boolean unlinked;

    /** The counts are null if it was not counted. */
    GateGroup(List<CaseInfo> cases, @Nullable Counted counted, Shared shared) {
        super(cases, shared, shared.settings().get(Options.UNTIL_DECIDED) ? UNTIL_DECIDED : 1);
        this.counted = counted;
        shared.budget()
                .add(MEASURING * time.budgetSeconds
                        - (counted == null ? 0 : Math.min(counted.seconds(), time.budgetSeconds / 4)));
        if (counted != null && counted.change() != null) {
            shared.table().counted(counted.id().on("new"), counted.change());
        }
    }

    @Override
    void add(Pass pass) {
        super.add(pass);
        naturalBecause = pass.naturalBecause().isEmpty() ? naturalBecause : pass.naturalBecause();
        unlinked |= pass.unlinked();
    }

    @Override
    Optional<Failure> unlinked() {
        return unlinked && failures.size() == 1 && passes() > 0
                ? Optional.ofNullable(failures.get(0))
                : Optional.empty();
    }

    /** It wants a firmer verdict than a pass only for what may be faster. */
    @Override
    boolean isUndecided() {
        return inProcess
                ? super.isUndecided()
                : mayFail() || comparisons().stream().anyMatch(ComparisonData::mayBeFaster);
    }

    @Override
    Optional<StopReason> answer() {
        return isCompared() ? Optional.of(StopReason.DECIDED) : super.answer();
    }

    @Override
    boolean isLikelyRegression() {
        Thresholds thresholds = new Thresholds(settings);
        return comparisons().stream()
                .anyMatch(each -> LikelyRegression.deservesMoreTime(each) && !thresholds.isReportOnly(each.id()));
    }

    private boolean pointsToSlowdown() {
        return !inProcess
                && any((criterion, each) -> each.mayBeSlower()
                        && (each.ratio().value() > 1 + each.threshold() || criterion.seesMore(each)));
    }

    /** Roughly how long it will take until all its comparisons have a verdict; empty if that cannot be told. */
    private OptionalDouble secondsToDecide() {
        return comparisons().stream()
                .filter(each -> each.mayBeSlower() || each.mayBeFaster())
                .map(each -> each.details().secondsToDecide())
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .max();
    }

    private boolean needsFarMoreThan(double seconds) {
        return !pointsToSlowdown() && secondsToDecide().orElse(0) > OUT_OF_REACH * seconds;
    }

    @Override
    boolean isOutOfReach(double seconds) {
        return passes() >= MIN_PAIRS_TO_GIVE_UP && needsFarMoreThan(seconds);
    }

    @Override
    double secondsWanted() {
        return needsFarMoreThan(BudgetRule.secondsAllowed(this))
                ? Math.max(0, MIN_PAIRS_TO_GIVE_UP - passes()) * time.passSeconds()
                : secondsToDecide().orElse(time.leftOf(UNKNOWN_NEED));
    }

    @Override
    Scheduler.Need need() {
        return isCompared() && passes() > 0 && fixedForks() == 0 && !mayFail() ? Scheduler.Need.SPEED_UP : super.need();
    }

    /** The least pairs go to the case that has had the least time, so that a slow one cannot use up a time limit. Then the nearest verdict comes first. */
    @Override
    double turn() {
        return passes() < leastForks() ? time.seconds() : secondsToDecide().orElse(time.seconds());
    }

    /** Its verdict does not depend on which passes the figures come from. */
    @Override
    int neededPasses() {
        return inProcess ? super.neededPasses() : MIN_QUIET_FORKS;
    }

    @Override
    Map<Integer, CaseData> figuresOf(GroupFigures reading) {
        return reading.asMeasured(fixedForks() > 0, time.seconds());
    }

    /** The two sides keep their mean. */
    @Override
    double baselineNanos(CaseData baseline, ComparisonData first) {
        return first.baseline().withGcNs();
    }

    @Override
    Stream<ComparisonData> compare(
            PairedComparison pairing, CaseData older, CaseData newer, List<Integer> passes, String oneAtATime) {
        JitUsed jit = Launches.areMatched(older.forks())
                ? new JitUsed(Jit.MATCHED, "")
                : new JitUsed(Jit.NATURAL, naturalBecause);
        return pairing.compareSides(older, newer, passes).stream()
                .map(each -> each.ran(oneAtATime, jit))
                .map(each -> counted == null || each.params().containsKey(ModeData.MEMBER_PARAM)
                        ? each
                        : each.counted(counted.change(), counted.whyNot()).withEffects(counted.effects()));
    }

    @Override
    CaseData completed(int member, CaseData figures) {
        return figures.withWork(counted == null ? null : member == 0 ? counted.older() : counted.newer());
    }
}
