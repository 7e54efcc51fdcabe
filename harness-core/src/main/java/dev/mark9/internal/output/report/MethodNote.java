package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.JitUsed;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Jit;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.judge.verdict.Thresholds;
import dev.mark9.internal.judge.verdict.WorkCriterion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines that say how to read the table of a comparison. */
final class MethodNote {
    private MethodNote() {}

    static List<String> of(RunData run) {
        if (!run.isTimed()) {
            return List.of("Nothing was timed, and the same work can take longer. The threshold is "
                    + Units.percent(new WorkCriterion(run.gateSettings()).threshold())
                    + " of the bytecodes of one operation.");
        }
        Thresholds thresholds = new Thresholds(run.gateSettings());
        Set<JitUsed> jits = jitsOf(run);
        List<String> lines = new ArrayList<>();
        List<ComparisonData> measured =
                run.comparisons().stream().filter(each -> !each.isUnchanged()).toList();
        measured.stream()
                .min(Comparator.comparing(each ->
                        thresholds.of(each.id()) != thresholds.settings().get(Options.THRESHOLD)))
                .ifPresent(usual -> {
                    lines.add((measured.size() == run.comparisons().size()
                                    ? "Geometric mean: "
                                    : "Geometric mean of all cases: ")
                            + Units.change(run.meanRatio()) + ". Times include GC pauses.");
                    lines.add("The threshold is " + Units.percent(usual.threshold()) + "; "
                            + (usual.pairs() == 0 ? "the intervals hold together" : "each end of an interval holds")
                            + " with "
                            + run.setting("confidence").replace("%", "").strip() + "% confidence.");
                });
        jits.stream()
                .filter(jit -> jits.size() == 1 || jit.mode() == Jit.MATCHED)
                .forEach(jit -> lines.add(Wording.jit(jit)));
        if (measured.size() < run.comparisons().size()) {
            lines.add(
                    "An unchanged case runs no code that differs, so it was not measured. --measure-all measures it anyway.");
        }
        return lines;
    }

    /** The ways in which the cases compiled. */
    static Set<JitUsed> jitsOf(RunData run) {
        return run.comparisons().stream()
                .flatMap(each -> Stream.ofNullable(each.details().jit()))
                .collect(Collectors.toSet());
    }
}
