package dev.mark9.internal.judge.growth;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Finding;
import dev.mark9.internal.common.data.GrowthData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.judge.scaling.Sweep;
import dev.mark9.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The laws of benchmarks that have a size among their parameters, from what both sides have counted. */
public final class SizeLaws {
    private SizeLaws() {}

    /** A finding for each sweep whose law has become worse. It has a time if its largest case was found slower. */
    public static List<Finding> of(RunData run) {
        Map<CaseId, ComparisonData> comparisons = run.comparisons().stream()
                .collect(Collectors.toMap(ComparisonData::id, each -> each, (first, again) -> first));
        List<Finding> findings = new ArrayList<>();
        for (Sweep sweep : Sweep.all(run)) {
            List<ComparisonData> counted = new ArrayList<>();
            Curve curve = Curve.EMPTY;
            for (CaseData result : sweep.cases()) {
                ComparisonData comparison = comparisons.get(result.id());
                WorkChange work =
                        comparison == null ? null : comparison.details().work();
                long size = Math.round(sweep.size(result));
                if (work != null && size > 0 && !curve.sizes().contains(size)) {
                    counted.add(comparison);
                    curve = curve.plus(
                            size,
                            Stream.of(work.before(), work.after())
                                    .map(side -> Math.round(side.bytecodes() + side.bytes() / 8))
                                    .toList());
                }
            }
            if (curve.isWorse()) {
                findings.add(finding(sweep, curve, counted.get(counted.size() - 1)));
            }
        }
        return findings;
    }

    private static Finding finding(Sweep sweep, Curve curve, ComparisonData largest) {
        GrowthData growth = new GrowthData(
                curve.oldExponent(),
                curve.newExponent(),
                Labels.of(sweep.name(), sweep.fixed(), "") + " with " + sweep.parameter() + "=n",
                sweep.parameter(),
                curve.sizes(),
                curve.older(),
                curve.newer(),
                largest.verdict() != Verdict.SLOWER
                        ? null
                        : new GrowthData.Timed(
                                curve.last(1).sizes().get(0),
                                largest.baseline().withGcNs(),
                                largest.withGcNs(),
                                GrowthData.Ending.IN_TIME),
                "");
        return Objects.requireNonNull(largest.details().work()).lines().stream()
                .findFirst()
                .map(line -> Finding.of(growth, sweep.benchmark(), line.method(), line.file(), line.line()))
                .orElseGet(() -> Finding.of(growth, sweep.benchmark(), "", "", 0));
    }
}
