package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.judge.scaling.Sweep;
import java.util.ArrayList;
import java.util.List;

/** The laws that a run's sweeps follow. */
final class ScalingTable {
    private ScalingTable() {}

    static void addTo(Page page, RunData run) {
        List<Page.Row> rows = new ArrayList<>();
        for (Sweep sweep : Sweep.all(run)) {
            sweep.fit()
                    .ifPresent(fit -> rows.add(new Page.Row(
                            List.of(
                                    sweep.label(),
                                    sweep.parameter(),
                                    fit.exponentText(),
                                    Units.percent(fit.error(fit.ranking().get(0))),
                                    fit.verdict()),
                            Page.Tone.PLAIN)));
        }
        if (!rows.isEmpty()) {
            page.add(new Page.Table(
                    List.of("scaling", "n", "exponent", "the law is off by", "grows as"), 2, true, rows));
        }
    }
}
