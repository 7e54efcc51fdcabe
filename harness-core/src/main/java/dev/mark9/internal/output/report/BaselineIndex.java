package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.RunData;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where each case of a run stands against its baseline. */
final class BaselineIndex {
    private final Map<CaseId, ComparisonData> comparisons = new HashMap<>();
    private final Set<CaseId> baselines = new HashSet<>();

    BaselineIndex(RunData run) {
        for (ComparisonData each : run.comparisons()) {
            comparisons.put(each.id(), each);
            baselines.add(new CaseId(
                    each.baseline().benchmark(),
                    each.baseline().params(),
                    each.baseline().variant()));
        }
    }

    Optional<ComparisonData> comparison(CaseData result) {
        return Optional.ofNullable(comparisons.get(result.id()));
    }

    /** Its verdict, or that it is a baseline, or nothing. */
    String words(CaseData result) {
        return comparison(result).map(Wording::against).orElse(baselines.contains(result.id()) ? "baseline" : "");
    }
}
