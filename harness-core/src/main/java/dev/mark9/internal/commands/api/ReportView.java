package dev.mark9.internal.commands.api;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.judge.scaling.Sweep;
import dev.mark9.internal.output.report.Reports;
import dev.mark9.internal.output.store.AtomicFile;
import dev.mark9.internal.output.store.Json;
import dev.mark9.result.Comparison;
import dev.mark9.result.Report;
import dev.mark9.result.Result;
import dev.mark9.result.Scaling;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A run, for users.
 *
 * @param settings those that further comparisons use
 * @param inconclusive is told of an assertion that the evidence cannot decide
 */
public record ReportView(RunData run, Settings settings, Consumer<String> inconclusive) implements Report {
    @Override
    public List<Result> results() {
        return run.results().stream()
                .<Result>map(result -> new ResultView(this, result))
                .toList();
    }

    @Override
    public Result result(String name) {
        return new ResultView(this, one(name, "case", run.results(), CaseData::benchmark, CaseData::label));
    }

    @Override
    public List<Comparison> comparisons() {
        return run.comparisons().stream()
                .filter(each -> !each.params().containsKey(ModeData.MEMBER_PARAM))
                .<Comparison>map(each -> new ComparisonView(
                        each,
                        find(
                                each.baseline().benchmark(),
                                each.baseline().params(),
                                each.baseline().variant()),
                        find(each.benchmark(), each.params(), each.variant()),
                        inconclusive))
                .toList();
    }

    private Result find(String benchmark, Map<String, String> params, String variant) {
        return new ResultView(
                this,
                run.results().stream()
                        .filter(result -> result.id().equals(new CaseId(benchmark, params, variant)))
                        .findFirst()
                        .orElseThrow());
    }

    @Override
    public Scaling scaling(String name) {
        List<Sweep> sweeps =
                Sweep.all(run).stream().filter(sweep -> sweep.fit().isPresent()).toList();
        return new ScalingView(
                one(name, "series of four sizes or more", sweeps, Sweep::benchmark, Sweep::label), inconclusive);
    }

    private static <T> T one(
            String name, String kind, List<T> all, Function<T, String> names, Function<T, String> labels) {
        List<T> found = all.stream()
                .filter(each -> ("." + names.apply(each)).endsWith("." + name))
                .toList();
        if (found.size() != 1) {
            throw new BadInput(
                    (found.isEmpty() ? "No " : "More than one ") + kind + " is named '" + name + "'. There are: "
                            + (found.isEmpty() ? all : found)
                                    .stream().map(labels).limit(20).toList() + ".");
        }
        return found.get(0);
    }

    @Override
    public void save(Path file) {
        AtomicFile.write(file, out -> Json.write(run, out));
    }

    @Override
    public String toString() {
        return Reports.text(run);
    }
}
