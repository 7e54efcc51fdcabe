package dev.mark9.internal.define.jmh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mark9.Mode;
import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.CaseInfo;
import dev.mark9.internal.common.data.Coverage;
import dev.mark9.internal.common.data.Distribution;
import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Failure;
import dev.mark9.internal.common.data.ForkChoice;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.ForkTrend;
import dev.mark9.internal.common.data.Interval;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Latencies;
import dev.mark9.internal.common.data.Metric;
import dev.mark9.internal.common.data.ModeData;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.RunInfo;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.data.Timeline;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.Unit;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.common.stats.Stats;
import dev.mark9.internal.common.stats.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads JMH's JSON as a run. JMH discards nothing, so a case's three times are the same. */
public final class JmhFile {
    static final double ALPHA = 0.05;

    private static final double JMH_ALPHA = 0.001;

    /** Half of the last decimal in a CSV file. */
    private static final double ROUNDING = 5e-7;

    private final Path file;
    private final List<Environment> environments = new ArrayList<>();

    private JmhFile(Path file) {
        this.file = file;
    }

    /**
     * Reads the entries.
     *
     * @param source {@code json} or {@code csv}
     */
    public static RunData read(Path file, JsonNode entries, String source) {
        JmhFile reader = new JmhFile(file);
        if (entries.isEmpty()) {
            throw new BadInput(
                    file + " is an empty list, which is what JMH writes when every benchmark failed.",
                    new BadInput.EmptyFile());
        }
        Map<List<JsonNode>, List<JsonNode>> namesakes = new LinkedHashMap<>();
        entries.forEach(entry -> namesakes
                .computeIfAbsent(List.of(entry.path("benchmark"), entry.path("params")), key -> new ArrayList<>())
                .add(entry));
        List<CaseData> results = new ArrayList<>();
        namesakes.values().forEach(group -> group.forEach(entry -> results.add(reader.result(entry, group))));
        return new RunData(
                RunData.FORMAT_VERSION,
                RunInfo.bare("run", 0, ""),
                true,
                reader.environments.get(0),
                reader.environments,
                new TreeMap<>(Map.of("method", "jmh", "source", source)),
                results,
                List.of(),
                List.of(),
                List.of(),
                Coverage.NONE,
                List.of());
    }

    private CaseData result(JsonNode entry, List<JsonNode> namesakes) {
        String benchmark = entry.path("benchmark").asText();
        JsonNode metric = entry.path("primaryMetric");
        List<Mode> modes = JmhMode.named(entry.path("mode").asText());
        if (benchmark.isEmpty() || modes.size() != 1 || !metric.hasNonNull("score")) {
            throw new BadInput(
                    file + " is not a result file of Mark9's or JMH's: an entry lacks its benchmark, mode or score.");
        }
        String scoreUnit = metric.path("scoreUnit").asText();
        boolean rate = scoreUnit.startsWith("ops/");
        Unit unit = Unit.find(scoreUnit.replaceFirst("^ops/|/op$", ""))
                .orElseThrow(() -> new BadInput(
                        file + " gives " + benchmark + " the unit '" + scoreUnit + "', which is not one of JMH's."));
        int threads = Math.max(1, entry.path("threads").asInt(1));
        boolean cold = modes.get(0) == Mode.FIXED_WORK
                && entry.path("warmupIterations").asInt() == 0
                && entry.path("measurementIterations").asInt() == 1;
        ModeData mode = new ModeData(
                cold ? Mode.COLD_START : modes.get(0),
                Parsers.spell(unit),
                threads,
                Math.max(1, entry.path("measurementBatchSize").asInt(1)),
                true);
        Map<String, String> params = new LinkedHashMap<>();
        entry.path("params")
                .properties()
                .forEach(param -> params.put(param.getKey(), param.getValue().asText()));
        if (namesakes.stream().anyMatch(other -> !other.path("mode").equals(entry.path("mode")))) {
            params.put(ModeData.MODE_PARAM, mode.label());
        }
        if (namesakes.stream().anyMatch(other -> !other.path("threads").equals(entry.path("threads")))) {
            params.put(ModeData.THREADS_PARAM, Integer.toString(threads));
        }
        CaseInfo info = new CaseInfo(benchmark, params, "", environment(entry), 1, Set.of(), mode, 0);
        // A throughput is of all threads together, and more of it is less time.
        return figures(info, entry, score -> rate ? threads * unit.nanos() / score : score * unit.nanos());
    }

    private static CaseData figures(CaseInfo info, JsonNode entry, DoubleUnaryOperator toNanos) {
        JsonNode metric = entry.path("primaryMetric");
        double nanos = toNanos.applyAsDouble(number(metric.path("score")));
        if (!isTime(nanos)) {
            return CaseData.failed(
                    info,
                    new Failure(
                            "JMH's score is " + metric.path("score").asText()
                                    + (metric.has("samples")
                                            ? "; its CSV keeps only six decimals, so choose a smaller unit with -tu"
                                            : ""),
                            "",
                            ""),
                    0,
                    List.of());
        }
        Double bytes = entry.path("secondaryMetrics").properties().stream()
                .filter(secondary -> secondary.getKey().matches("\\W?gc\\.alloc\\.rate\\.norm"))
                .map(secondary -> number(secondary.getValue().path("score")))
                .filter(Double::isFinite)
                .findFirst()
                .orElse(null);
        List<ForkData> forks = new ArrayList<>();
        JmhSecondaries secondaries = new JmhSecondaries(entry, info.mode());
        for (int i = 0; i < forks(metric).size(); i++) {
            JsonNode iterations = forks(metric).path(i);
            double[] scores = iterations
                    .valueStream()
                    .mapToDouble(JmhFile::score)
                    .filter(score -> isTime(toNanos.applyAsDouble(score)))
                    .toArray();
            if (scores.length > 0) {
                forks.add(fork(
                        toNanos.applyAsDouble(Stats.mean(scores)),
                        Arrays.stream(scores).map(toNanos).toArray(),
                        scores.length,
                        bytes,
                        secondaries.of(i, Stats.mean(scores)),
                        latencies(iterations, toNanos)));
            }
        }
        if (forks.isEmpty()) {
            forks.add(fork(
                    nanos,
                    new double[] {nanos},
                    Math.max(1, metric.path("samples").asLong()),
                    bytes,
                    secondaries.of(-1, number(metric.path("score"))),
                    Latencies.NONE));
        }
        double[] evidence = forks.size() > 1
                ? Stats.of(forks, fork -> fork.times().timeNs())
                : forks.get(0).distribution().blockNs();
        ForkChoice all =
                new ForkChoice(false, IntStream.range(0, forks.size()).boxed().toList());
        Interval time = Interval.around(
                nanos,
                evidence.length > 1 ? Stats.halfWidth(evidence, ALPHA) / Stats.mean(evidence) : statedError(metric));
        return new CaseData(
                info.id(),
                info.mode(),
                CaseData.Status.OK,
                new CaseData.Figures(
                        time,
                        nanos,
                        nanos,
                        bytes,
                        percentiles(entry, forks, toNanos),
                        Metric.across(forks, all, info.mode(), ALPHA),
                        null,
                        null,
                        null,
                        null),
                0,
                StopReason.FIXED_FORKS,
                info.environment(),
                all,
                new CaseData.Counts(
                        forks.stream()
                                .mapToLong(fork -> fork.counts().samples())
                                .sum(),
                        0,
                        0,
                        Map.of(),
                        List.of()),
                forks.size() > 1 ? List.of() : List.of(oneFork(metric)),
                null,
                List.of(),
                forks);
    }

    static JsonNode forks(JsonNode metric) {
        return metric.has("rawData") ? metric.path("rawData") : metric.path("rawDataHistogram");
    }

    private static WarningData oneFork(JsonNode metric) {
        return metric.has("samples")
                ? new WarningData(
                        WarningId.IMPRECISE.id(),
                        "JMH's CSV does not show how launches differ, so the interval may be too narrow.",
                        "Have JMH write JSON, with -rf json.",
                        Map.of())
                : WarningData.ONE_FORK;
    }

    /** The error that a CSV file gives, at this confidence and as a share, with that of its rounding. */
    private static double statedError(JsonNode metric) {
        double degrees = metric.path("samples").asDouble() - 1;
        double error = degrees >= 1
                ? number(metric.path("scoreError")) * Stats.t(degrees, ALPHA) / Stats.t(degrees, JMH_ALPHA)
                : Double.NaN;
        return Double.isFinite(error) ? (Math.abs(error) + ROUNDING) / number(metric.path("score")) : 0;
    }

    /** Those that the file states, and otherwise those of its histograms. */
    private static Map<String, Double> percentiles(JsonNode entry, List<ForkData> forks, DoubleUnaryOperator toNanos) {
        Map<String, Double> percentiles =
                Latencies.percentiles(forks.stream().map(ForkData::latencies).toList());
        for (String name : entry.path("mode").asText().equals("sample")
                ? List.of("50", "90", "99", "99.9", "99.99", "100")
                : List.<String>of()) {
            String secondary = "p" + (name.equals("100") ? "1.00" : "0." + name.replace(".", ""));
            // Before JMH 1.37 the name began with the benchmark's.
            Stream.of(secondary, Labels.method(entry.path("benchmark").asText()) + "·" + secondary)
                    .map(key -> toNanos.applyAsDouble(
                            number(entry.path("secondaryMetrics").path(key).path("score"))))
                    .filter(nanos -> nanos == 0 || isTime(nanos))
                    .forEach(nanos -> percentiles.put(name.equals("100") ? "max" : "p" + name, nanos));
        }
        return percentiles;
    }

    /** An iteration's score, or the mean of its histogram. */
    static double score(JsonNode iteration) {
        return !iteration.isArray()
                ? number(iteration)
                : iteration
                                .valueStream()
                                .mapToDouble(bin -> number(bin.path(0)) * number(bin.path(1)))
                                .sum()
                        / iteration
                                .valueStream()
                                .mapToDouble(bin -> number(bin.path(1)))
                                .sum();
    }

    private static Latencies latencies(JsonNode iterations, DoubleUnaryOperator toNanos) {
        Map<Double, Long> bins = new TreeMap<>();
        iterations.forEach(iteration -> iteration.forEach(bin -> bins.merge(
                toNanos.applyAsDouble(number(bin.path(0))), bin.path(1).asLong(), Long::sum)));
        // A call that is shorter than the timer's tick is timed at zero.
        bins.entrySet().removeIf(bin -> (bin.getKey() != 0 && !isTime(bin.getKey())) || bin.getValue() <= 0);
        return new Latencies(
                Stats.of(bins.keySet(), nanos -> nanos),
                bins.values().stream().mapToLong(Long::longValue).toArray());
    }

    /** Each iteration stands as one sample, though a CSV file gives only their number. The file does not say when they ran, so the timeline is empty. */
    private static ForkData fork(
            double nanos,
            double[] iterations,
            long samples,
            @Nullable Double bytes,
            List<Metric> metrics,
            Latencies latencies) {
        Distribution distribution =
                new Distribution(Summary.of(iterations), 2, List.of(), iterations, new float[0], new int[0]);
        Timeline timeline = new Timeline(
                new float[0], new int[0], new int[0], new float[0], new float[0], List.of(), new boolean[0]);
        return new ForkData(
                new ForkData.Times(nanos, nanos, null, 0, nanos, bytes, null),
                ForkData.Core.UNPROBED,
                new ForkData.Progress(true, 0, 0, StopReason.ITERATIONS),
                new ForkData.Counts(0, samples, 0, 0, 0, 0, 0),
                new ForkData.Taints(Map.of(), List.of(), List.of(), null),
                ForkTrend.FLAT,
                distribution,
                timeline,
                metrics,
                latencies,
                null,
                null);
    }

    private int environment(JsonNode entry) {
        List<String> jvmArgs =
                entry.path("jvmArgs").valueStream().map(JsonNode::asText).toList();
        Environment environment = new Environment(
                new Environment.Jvm(
                        entry.path("jdkVersion").asText(),
                        0,
                        entry.path("vmName").asText(""),
                        "",
                        "",
                        "",
                        jvmArgs,
                        "",
                        0),
                new Environment.Machine("", "", 0, 0, "", false),
                new Environment.Timer("", 0, 0),
                entry.path("forks").asInt(1) == 0,
                false,
                0,
                0);
        if (!environments.contains(environment)) {
            environments.add(environment);
        }
        return environments.indexOf(environment);
    }

    /** JMH writes a number that is not finite as text. */
    static double number(JsonNode node) {
        return node.isNumber() || node.isTextual() ? node.asDouble(Double.NaN) : Double.NaN;
    }

    private static boolean isTime(double nanos) {
        return nanos > 0 && nanos < CaseData.LONGEST_NANOS;
    }
}
