package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.Labels;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Short names for a table's cases, without the class and the parameters' values that all of them share. */
final class Names {
    private final UnaryOperator<String> benchmarks;
    private final String sharedClass;
    private final Map<String, String> sharedParams = new LinkedHashMap<>();

    Names(UnaryOperator<String> benchmarks, List<CaseId> cases) {
        this.benchmarks = benchmarks;
        List<String> classes = cases.stream()
                .map(id -> Labels.owner(benchmarks.apply(id.benchmark())))
                .distinct()
                .toList();
        sharedClass = cases.size() > 1 && classes.size() == 1 ? classes.get(0) : "";
        if (cases.size() > 1) {
            sharedParams.putAll(cases.get(0).params());
            cases.forEach(id -> sharedParams.entrySet().retainAll(id.params().entrySet()));
        }
    }

    /** What they share, or else the word. */
    String heading(String word) {
        return Labels.of(sharedClass.isEmpty() ? word : sharedClass, sharedParams, "");
    }

    String of(CaseId id) {
        Map<String, String> own = new LinkedHashMap<>(id.params());
        own.keySet().removeAll(sharedParams.keySet());
        return Labels.of(
                sharedClass.isEmpty() ? benchmarks.apply(id.benchmark()) : Labels.method(id.benchmark()), own, "");
    }
}
