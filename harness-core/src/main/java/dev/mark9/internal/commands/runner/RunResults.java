package dev.mark9.internal.commands.runner;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Latencies;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Unit;
import dev.mark9.internal.define.jmh.JmhFormats;
import dev.mark9.internal.define.jmh.JmhMode;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.state.JmhObjects;
import dev.mark9.internal.measure.launch.Jobs;
import java.lang.reflect.Method;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Makes JMH's {@code RunResult} of a case, with the figures of its JSON: each fork stands as one iteration. */
record RunResults(JmhClasses jmh, RunData run) {
    /** JMH's results take whole nanoseconds, so a figure is given as that of very many operations. */
    private static final long LONG_NANOS = 1_000_000_000_000L;

    private static final int BATCH = 1000;
    /** JMH's buffer takes timings one by one, so a fork's histogram is thinned to about this many. */
    private static final double MAX_TIMINGS = 1e6;

    Object of(Case subject, Map<String, Integer> places, CaseData result) throws ReflectiveOperationException {
        Object params = JmhObjects.benchmarkParams(Jobs.of(subject, 0), places, jmh.loader());
        Map<?, ?> secondaries =
                (Map<?, ?>) Objects.requireNonNull(JmhFormats.entry(run, result).get("secondaryMetrics"));
        boolean dotted = JmhClasses.call(params, "getJmhVersion").toString().matches("1\\.([12]?\\d|3[0-6])(\\..*)?");
        List<Object> forks = new ArrayList<>();
        for (ForkData fork : result.used()) {
            long operations = fork.counts().operations();
            Object iteration = jmh.make(
                    "results.IterationResult",
                    params,
                    JmhClasses.call(params, "getMeasurement"),
                    jmh.make("results.IterationResultMetaData", operations, operations));
            JmhClasses.call(iteration, "addResult", primary(result, fork));
            for (Map.Entry<?, ?> secondary : secondaries.entrySet()) {
                String name = secondary.getKey().toString();
                boolean users = result.metrics().stream()
                        .anyMatch(metric -> metric.name().equals(name));
                // JMH works the percentiles out itself. Before 1.37 it put a dot before the name of a profiler's
                // result.
                if (users || !name.matches("p\\d\\.\\d+")) {
                    JmhClasses.call(
                            iteration,
                            "addResult",
                            secondary(
                                    (dotted && !users ? "·" : "") + name,
                                    (Map<?, ?>) secondary.getValue(),
                                    forks.size(),
                                    result.usedForks().size()));
                }
            }
            long millis = Instant.parse(run.run().startedAt()).toEpochMilli();
            forks.add(jmh.make(
                    "results.BenchmarkResult",
                    params,
                    List.of(iteration),
                    jmh.make(
                            "results.BenchmarkResultMetaData",
                            millis,
                            millis + Math.round(1000 * fork.progress().warmupSeconds()),
                            millis + Math.round(1000 * fork.progress().elapsedSeconds()),
                            0L,
                            operations)));
        }
        return jmh.make("results.RunResult", params, forks);
    }

    private Object primary(CaseData result, ForkData fork) throws ReflectiveOperationException {
        Object role = jmh.constant("results.ResultRole", "PRIMARY");
        String label = Labels.method(result.benchmark());
        TimeUnit unit = result.mode().unitOr(Unit.S).timeUnit;
        double nanos = result.choice().withGc(fork);
        return switch (JmhMode.of(result.mode().name())) {
            case THRPT ->
                jmh.make(
                        "results.ThroughputResult",
                        role,
                        label,
                        (double) (result.mode().threads() * LONG_NANOS) / nanos,
                        LONG_NANOS,
                        unit);
            case AVGT ->
                jmh.make("results.AverageTimeResult", role, label, (double) LONG_NANOS / nanos, LONG_NANOS, unit);
            case SAMPLE -> jmh.make("results.SampleTimeResult", role, label, timings(fork.latencies()), unit);
            case SS -> {
                Optional<Object> exact = jmh.tryToMake(
                        "results.SingleShotResult", role, label, Math.round(nanos * BATCH), (long) BATCH, unit);
                yield exact.isPresent()
                        ? exact.get()
                        : jmh.make("results.SingleShotResult", role, label, Math.round(nanos), unit);
            }
        };
    }

    private Object timings(Latencies latencies) throws ReflectiveOperationException {
        Object buffer = jmh.make("util.SampleBuffer");
        Method add = buffer.getClass().getMethod("add", long.class);
        double kept = Math.min(
                1, MAX_TIMINGS / (double) LongStream.of(latencies.counts()).sum());
        // The remainder is carried on, so that thinning leaves the tail its weight. Only the extremes are sure to stay.
        double owed = 0;
        for (int i = 0; i < latencies.ns().length; i++) {
            owed += (double) latencies.counts()[i] * kept;
            long count = Math.max(i == 0 || i == latencies.ns().length - 1 ? 1 : 0, Math.round(owed));
            for (owed -= (double) count; count > 0; count--) {
                add.invoke(buffer, Math.round(latencies.ns()[i]));
            }
        }
        return buffer;
    }

    /** A figure that is not known for each fork, or whose score is not their mean, is the same in all. */
    private Object secondary(String name, Map<?, ?> metric, int fork, int forks) throws ReflectiveOperationException {
        List<?> each = (List<?>) Objects.requireNonNull(metric.get("rawData"));
        Object value = each.size() == forks && !"#".equals(metric.get("scoreUnit"))
                ? ((List<?>) each.get(fork)).get(0)
                : metric.get("score");
        return jmh.make(
                "results.ScalarResult",
                name,
                Objects.requireNonNull(value),
                String.valueOf(metric.get("scoreUnit")),
                jmh.constant("results.AggregationPolicy", "AVG"));
    }
}
