package dev.mark9.internal.output.report;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.settings.Unit;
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
                Interval time = metric.timeNs();
                Interval perOp = metric.perOpInterval();
                String error = time == null ? "" : Units.error(time);
                // JMH's files do not count the operations that events came with.
                boolean rated = !metric.isEvents() || metric.perOp() != 0 || metric.total() == 0;
                rows.add(new Page.Row(
                        List.of(
                                Labels.of(Labels.method(result.benchmark()), result.params(), result.variant()),
                                metric.name(),
                                Integer.toString(metric.threads()),
                                rated
                                        ? Units.large(
                                                        metric.perOp()
                                                                * result.mode().threads()
                                                                * per.nanos()
                                                                / result.withGc(),
                                                        3)
                                                + "/" + per.symbol() + error
                                        : "",
                                metric.isMember() && metric.perOp() > 0
                                        ? Units.time(
                                                time == null
                                                        ? metric.nanos(result.withGc(), result.mode())
                                                        : time.value())
                                        : "",
                                !rated
                                        ? ""
                                        : Units.large(metric.perOp(), 3)
                                                + (perOp == null || perOp.value() <= 0 ? "" : Units.error(perOp)),
                                metric.isEvents() && metric.iterations() > 0
                                        ? Units.large(metric.perIteration(), 3)
                                        : "",
                                metric.isEvents() ? Units.large(metric.total(), 3) : ""),
                        Page.Tone.PLAIN));
            }
        }
        if (!rows.isEmpty()) {
            page.add(new Page.Table(
                    List.of(
                            "in",
                            "member or counter",
                            "threads",
                            "rate",
                            "time/op",
                            "per op",
                            "per iteration",
                            "total"),
                    2,
                    false,
                    rows));
        }
    }
}
