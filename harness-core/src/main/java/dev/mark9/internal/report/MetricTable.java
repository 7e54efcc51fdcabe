package dev.mark9.internal.report;

import dev.mark9.Mode;
import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.data.Metric;
import dev.mark9.internal.data.Units;
import dev.mark9.internal.settings.Unit;
import dev.mark9.internal.worker.Job;
import java.util.ArrayList;
import java.util.List;

/** The members of groups, and users' counters. */
final class MetricTable {
    private MetricTable() {}

    static void addTo(Page page, List<CaseData> results) {
        List<Page.Row> rows = new ArrayList<>();
        for (CaseData result : results) {
            Unit per = result.mode().is(Mode.THROUGHPUT) ? result.mode().unitOr(Unit.S) : Unit.S;
            for (Metric metric : result.metrics()) {
                boolean role = metric.kind().equals(Job.Count.ROLE);
                rows.add(new Page.Row(
                        List.of(
                                Labels.of(Labels.method(result.benchmark()), result.params(), result.variant()),
                                metric.name(),
                                Integer.toString(metric.threads()),
                                Units.large(metric.perOp() * result.mode().threads() * per.nanos() / result.withGc(), 3)
                                        + "/" + per.symbol(),
                                role && metric.perOp() > 0
                                        ? Units.time(metric.nanos(result.withGc(), result.mode()))
                                        : "",
                                Units.large(metric.perOp(), 3),
                                metric.kind().equals(Job.Count.EVENTS) ? Units.large(metric.total(), 3) : ""),
                        Page.Tone.PLAIN));
            }
        }
        if (!rows.isEmpty()) {
            page.add(new Page.Table(
                    List.of("in", "member or counter", "threads", "rate", "time/op", "per op", "total"),
                    2,
                    false,
                    rows));
        }
    }
}
