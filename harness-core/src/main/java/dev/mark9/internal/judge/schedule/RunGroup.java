package dev.mark9.internal.judge.schedule;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.judge.verdict.PairedComparison;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A case of a {@code run}, with any rivals. It wants precise figures. */
final class RunGroup extends GroupResults {
    /** A case whose launches will never agree must leave some time to the others. */
    private static final double MAX_ROUGHNESS = 8;

    RunGroup(List<CaseInfo> cases, Shared shared) {
        super(cases, shared, cases.size());
        shared.budget().add(time.budgetSeconds);
    }

    /** All get their least forks in rounds, so that drift hits all alike. The rest of the time goes by the widths of the intervals. */
    @Override
    double turn() {
        if (passes() < leastForks()) {
            return passes();
        }
        double widest = super.figures().values().stream()
                .mapToDouble(result -> result.time().relativeError())
                .max()
                .orElse(0);
        return time.seconds()
                / time.budgetSeconds
                / Math.max(1, Math.min(MAX_ROUGHNESS, widest / settings.get(Options.PRECISION)));
    }

    @Override
    double secondsWanted() {
        return Double.POSITIVE_INFINITY;
    }

    @Override
    Map<Integer, CaseData> figuresOf(GroupFigures reading) {
        return reading.atTopSpeed(fixedForks() > 0, time.seconds());
    }

    /** Unless a comparison rests on them, they use all that the table knows now, however early they were finished. */
    @Override
    Map<Integer, CaseData> figures() {
        return isCompared() || super.figures().isEmpty() ? super.figures() : figuresOf(reading());
    }

    @Override
    double baselineNanos(CaseData baseline, ComparisonData first) {
        return baseline.withGc();
    }

    @Override
    Stream<ComparisonData> compare(
            PairedComparison pairing, CaseData baseline, CaseData rival, List<Integer> passes, String oneAtATime) {
        return Stream.of(pairing.compare(baseline, rival).ran(oneAtATime, null));
    }

    @Override
    CaseData completed(int member, CaseData figures) {
        return figures;
    }
}
