package dev.mark9.internal.define.jmh;

import dev.mark9.Mode;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Latencies;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Unit;
import dev.mark9.internal.common.stats.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Results as JMH writes them, for the tools that read those. The score is the time with collector pauses, its error is
 * JMH's 99.9%, and each fork stands as one iteration. Failed cases are left out, as JMH leaves them.
 */
public final class JmhFormats {
    private static final double ALPHA = 0.001;
    private static final double[] PERCENTILES = {0, 50, 90, 95, 99, 99.9, 99.99, 99.999, 99.9999, 100};

    private final RunData run;
    private final String variant;
    private final CaseData result;
    private final boolean rate;
    private final Unit unit;

    private JmhFormats(RunData run, String variant, CaseData result) {
        this.variant = variant;
        this.run = run;
        this.result = result;
        this.rate = result.mode().is(Mode.THROUGHPUT);
        this.unit = result.mode().unitOr(rate || result.mode().jmh() ? Unit.S : Unit.NS);
    }

    private static List<JmhFormats> of(RunData run) {
        return run.current().entrySet().stream()
                .filter(entry -> entry.getValue().ok())
                .map(entry -> new JmhFormats(run, entry.getKey().variant(), entry.getValue()))
                .toList();
    }

    /** The entries of JMH's JSON. */
    public static List<Map<String, Object>> entries(RunData run) {
        return of(run).stream().map(JmhFormats::entry).toList();
    }

    /** The entry of one case that did not fail. */
    public static Map<String, Object> entry(RunData run, CaseData result) {
        return new JmhFormats(run, result.variant(), result).entry();
    }

    /** The cells of JMH's CSV, the header first. */
    public static List<Stream<?>> rows(RunData run) {
        List<Stream<?>> rows = new ArrayList<>();
        List<JmhFormats> all = of(run);
        List<String> params = all.stream()
                .flatMap(each -> each.params().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        rows.add(Stream.concat(
                Stream.of("Benchmark", "Mode", "Threads", "Samples", "Score", "Score Error (99.9%)", "Unit"),
                params.stream().map(name -> "Param: " + name)));
        for (JmhFormats each : all) {
            rows.add(Stream.concat(
                    Stream.of(
                            each.result.benchmark(),
                            each.mode(),
                            each.result.mode().threads(),
                            each.result.usedForks().size(),
                            each.score(each.result.withGc()),
                            each.error(),
                            each.scoreUnit()),
                    params.stream().map(name -> each.params().getOrDefault(name, ""))));
            each.profiled()
                    .forEach(figure -> rows.add(Stream.concat(
                            Stream.of(
                                    each.result.benchmark() + ":" + figure.name(),
                                    each.mode(),
                                    each.result.mode().threads(),
                                    1,
                                    figure.value(),
                                    0.0,
                                    figure.unit()),
                            params.stream().map(name -> each.params().getOrDefault(name, "")))));
        }
        return rows;
    }

    private Map<String, String> params() {
        Map<String, String> params = new LinkedHashMap<>(result.params());
        params.keySet().removeAll(Set.of(ModeData.MODE_PARAM, ModeData.THREADS_PARAM));
        if (!variant.isEmpty()) {
            params.put("(on)", variant);
        }
        return params;
    }

    private String mode() {
        return Parsers.spell(JmhMode.of(result.mode().name()));
    }

    private double score(double nanos) {
        return rate ? result.mode().throughput(nanos) : nanos / unit.nanos();
    }

    private String scoreUnit() {
        return rate ? "ops/" + unit.jmh() : unit.jmh() + "/op";
    }

    private double[] forkScores() {
        return Arrays.stream(result.forkFigures()).map(this::score).toArray();
    }

    /** What the error is worked out from: the forks, or stretches of the only one. */
    private double[] evidence() {
        return result.usedForks().size() > 1
                ? forkScores()
                : Arrays.stream(result.used().get(0).distribution().blockNs())
                        .filter(nanos -> nanos > 0)
                        .map(this::score)
                        .toArray();
    }

    /** The error of the score. A case from a CSV file has no evidence but the interval that the file has stated. */
    private double error() {
        long degrees = result.counts().samples() - 1;
        double stated = result.time().relativeError();
        return evidence().length > 1 || degrees < 1 || stated == 0
                ? error(evidence())
                : score(result.withGc())
                        * stated
                        * Stats.t((double) degrees, ALPHA)
                        / Stats.t((double) degrees, JmhFile.ALPHA);
    }

    private Map<String, Object> entry() {
        Environment environment = run.environmentOf(result);
        boolean cold = result.mode().is(Mode.COLD_START);
        double warmup =
                Stats.mean(Stats.of(result.used(), each -> each.progress().warmupSeconds()));
        double measured =
                Stats.mean(Stats.of(result.used(), each -> each.progress().elapsedSeconds())) - warmup;
        Map<String, Object> entry = new LinkedHashMap<>();
        entry.put("jmhVersion", "1.37");
        entry.put("benchmark", result.benchmark());
        entry.put("mode", mode());
        entry.put("threads", result.mode().threads());
        entry.put("forks", environment.inProcess() ? 0 : result.usedForks().size());
        entry.put(
                "jvm",
                environment.jvm().javaHome().isEmpty()
                        ? "java"
                        : environment.jvm().javaHome() + "/bin/java");
        entry.put("jvmArgs", environment.jvm().jvmArgs());
        entry.put("jdkVersion", environment.jvm().javaVersion());
        entry.put("vmName", environment.jvm().vmName());
        entry.put("vmVersion", environment.jvm().javaVersion());
        for (String phase : List.of("warmup", "measurement")) {
            boolean warming = phase.equals("warmup");
            entry.put(phase + "Iterations", warming && cold ? 0 : 1);
            entry.put(
                    phase + "Time",
                    result.mode().isBatched()
                            ? "single-shot"
                            : Math.round(1000 * (warming ? warmup : measured)) + " ms");
            entry.put(phase + "BatchSize", result.mode().calls());
        }
        if (!params().isEmpty()) {
            entry.put("params", params());
        }
        entry.put("primaryMetric", primary());
        entry.put("secondaryMetrics", secondaries());
        return entry;
    }

    private Map<String, Object> primary() {
        Map<String, Object> metric = metric(score(result.withGc()), forkScores(), error(), scoreUnit());
        if (!result.latencyNs().isEmpty()) {
            List<Latencies> forks =
                    result.used().stream().map(ForkData::latencies).toList();
            Histogram histogram = Latencies.merge(forks);
            metric.put("scorePercentiles", percentiles(percentile -> score(Latencies.at(histogram, percentile))));
            metric.remove("rawData");
            metric.put(
                    "rawDataHistogram",
                    forks.stream()
                            .map(fork -> List.of(IntStream.range(0, fork.ns().length)
                                    .mapToObj(i -> List.<Number>of(score(fork.ns()[i]), fork.counts()[i]))
                                    .toList()))
                            .toList());
        }
        return metric;
    }

    private Map<String, Object> secondaries() {
        Map<String, Object> metrics = new LinkedHashMap<>();
        Double bytes = result.bytesPerOp();
        if (bytes != null) {
            double[] forks = Stats.of(
                    result.used(),
                    fork -> Objects.requireNonNullElse(fork.times().bytesPerOp(), bytes));
            metrics.put("gc.alloc.rate.norm", metric(bytes, forks, error(forks), "B/op"));
            metrics.put(
                    "gc.alloc.rate",
                    single(bytes * result.mode().threads() * 1e9 / result.withGc() / (1 << 20), "MB/sec"));
        }
        metrics.put("gc.count", single((double) result.counts().gcCount(), "counts"));
        metrics.put(
                "gc.time",
                single(
                        result.forks().stream()
                                .mapToDouble(each -> each.counts().gcPauseMs())
                                .sum(),
                        "ms"));
        for (Metric metric : result.metrics()) {
            if (metric.isEvents()) {
                // JMH adds events up, and gives a sum no error.
                metrics.put(
                        metric.name(), metric(metric.total(), metric.series(result.forks(), Metric::total), 0, "#"));
            } else {
                double[] forks = result.used().stream()
                        .flatMapToDouble(fork -> metric.in(fork).stream()
                                .filter(own -> rate || own.perOp() > 0)
                                .mapToDouble(own -> score(own, fork)))
                        .toArray();
                if (forks.length > 0) {
                    metrics.put(metric.name(), metric(Stats.mean(forks), forks, error(forks), scoreUnit()));
                }
            }
        }
        profiled().forEach(each -> metrics.put(each.name(), single(each.value(), each.unit())));
        if (!result.latencyNs().isEmpty()) {
            Histogram histogram = Latencies.merge(
                    result.used().stream().map(ForkData::latencies).toList());
            for (String share : List.of("0.00", "0.50", "0.90", "0.95", "0.99", "0.999", "0.9999", "1.00")) {
                metrics.put(
                        "p" + share,
                        single(score(Latencies.at(histogram, 100 * Double.parseDouble(share))), scoreUnit()));
            }
        }
        return metrics;
    }

    private Stream<Profile.Result> profiled() {
        return result.profiles().stream().flatMap(profile -> profile.results().stream());
    }

    private double score(Metric metric, ForkData fork) {
        double nanos = result.choice().withGc(fork);
        return rate ? metric.perOp() * score(nanos) : score(metric.nanos(nanos, result.mode()));
    }

    private static Map<String, Object> single(double score, String unit) {
        return metric(score, new double[] {score}, 0, unit);
    }

    private static Map<String, Object> metric(double score, double[] forks, double error, String unit) {
        Map<String, Object> metric = new LinkedHashMap<>();
        metric.put("score", score);
        metric.put("scoreError", error);
        metric.put("scoreConfidence", List.of(score - error, score + error));
        metric.put(
                "scorePercentiles",
                percentiles(percentile -> Stats.quantile(forks, Math.max(1e-12, percentile / 100))));
        metric.put("scoreUnit", unit);
        metric.put(
                "rawData", Arrays.stream(forks).mapToObj(fork -> List.of(fork)).toList());
        return metric;
    }

    /** NaN for a single value, as JMH has it. */
    private static double error(double[] forks) {
        return forks.length > 1 ? Stats.halfWidth(forks, ALPHA) : Double.NaN;
    }

    private static Map<String, Double> percentiles(DoubleUnaryOperator value) {
        Map<String, Double> percentiles = new LinkedHashMap<>();
        Arrays.stream(PERCENTILES)
                .forEach(percentile -> percentiles.put(Double.toString(percentile), value.applyAsDouble(percentile)));
        return percentiles;
    }
}
