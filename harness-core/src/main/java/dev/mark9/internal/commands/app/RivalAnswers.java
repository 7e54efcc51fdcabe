package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.data.Agreement;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.measure.count.WorkCounter;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;

/** Compares the answer of each rival in a run with that of its baseline, in forks that count. */
public record RivalAnswers(Settings settings, Workspace workspace, Console console) {
    /** A call that takes longer than this under counting is not worth the wait. */
    private static final String PATIENCE = "10s";

    /** Those of two cases that may not start from the same state. */
    public Agreement ofUsed(Case baseline, Case rival) {
        return counter().compareAnswers(baseline, rival, false);
    }

    private WorkCounter counter() {
        return new WorkCounter(settings.withDefault(Options.TIMEOUT, PATIENCE), workspace, console);
    }

    /** The run with them, for as long as there is time. */
    RunData addTo(RunData run, Plan plan, DoubleSupplier secondsLeft) {
        if (run.comparisons().isEmpty() || settings.isSmoke() || settings.isInProcess()) {
            return run;
        }
        Map<String, Case> cases =
                plan.cases().stream().collect(Collectors.toMap(Case::label, each -> each, (first, again) -> first));
        WorkCounter counter = counter();
        List<ComparisonData> compared = new ArrayList<>();
        for (ComparisonData each : run.comparisons()) {
            Case baseline = cases.get(Labels.of(
                    each.baseline().benchmark(),
                    each.baseline().params(),
                    each.baseline().variant()));
            Case rival = cases.get(each.id().label());
            if (baseline == null
                    || rival == null
                    || baseline.key().equals(rival.key())
                    || rival.isThreaded()
                    || secondsLeft.getAsDouble() <= 0) {
                compared.add(each);
            } else {
                console.status("Comparing the answer of " + rival.label());
                compared.add(each.withEffects(Effects.of(counter.compareAnswers(baseline, rival, true))));
            }
        }
        console.status("");
        return run.withComparisons(compared);
    }
}
