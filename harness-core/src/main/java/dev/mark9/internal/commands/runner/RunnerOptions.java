package dev.mark9.internal.commands.runner;

import dev.mark9.Threads;
import dev.mark9.internal.common.settings.Options;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes JMH's {@code Options} as the command line that says the same. */
record RunnerOptions(Object options) {
    private static final Map<String, String> FLAGS = Map.ofEntries(
            Map.entry("getResultFormat", "-rf"),
            Map.entry("getResult", "-rff"),
            Map.entry("shouldDoGC", "-gc"),
            Map.entry("shouldFailOnError", "-foe"),
            Map.entry("shouldSyncIterations", "-si"),
            Map.entry("verbosity", "-v"),
            Map.entry("getThreads", "-t"),
            Map.entry("getThreadGroups", "-tg"),
            Map.entry("getWarmupIterations", "-wi"),
            Map.entry("getWarmupTime", "-w"),
            Map.entry("getWarmupBatchSize", "-wbs"),
            Map.entry("getWarmupMode", "-wm"),
            Map.entry("getMeasurementIterations", "-i"),
            Map.entry("getMeasurementTime", "-r"),
            Map.entry("getMeasurementBatchSize", "-bs"),
            Map.entry("getTimeUnit", "-tu"),
            Map.entry("getOperationsPerInvocation", "-opi"),
            Map.entry("getForkCount", "-f"),
            Map.entry("getWarmupForkCount", "-wf"),
            Map.entry("getJvm", "-jvm"),
            Map.entry("getTimeout", "-to"));

    /** JMH's options can be asked for a parameter's values, but not for the parameters' names. */
    List<String> arguments(List<String> parameters) throws ReflectiveOperationException {
        List<String> arguments = new ArrayList<>();
        for (Map.Entry<String, String> flag : new TreeMap<>(FLAGS).entrySet()) {
            Optional<Object> value = find(flag.getKey());
            if (value.isPresent()) {
                arguments.add(flag.getValue() + "=" + text(flag.getValue(), value.get()));
            }
        }
        all("getIncludes").forEach(regex -> arguments.add(Options.INCLUDE.flag() + "=" + regex));
        all("getExcludes").forEach(regex -> arguments.add(Options.EXCLUDE.flag() + "=" + regex));
        all("getWarmupIncludes").forEach(regex -> arguments.add(Options.WARMUP_WITH.flag() + "=" + regex));
        all("getBenchModes").forEach(mode -> arguments.add("-bm=" + mode));
        for (Object profiler : all("getProfilers")) {
            arguments.add(
                    "-prof=" + JmhClasses.call(profiler, "getKlass") + ":" + JmhClasses.call(profiler, "getOpts"));
        }
        for (String attribute : List.of("Args", "ArgsAppend", "ArgsPrepend")) {
            find("getJvm" + attribute)
                    .map(values -> (Collection<?>) values)
                    .ifPresent(values -> (values.isEmpty() ? List.of("") : values)
                            .forEach(value -> arguments.add(
                                    Options.JMH_OVERRIDE.flag() + "=Fork.jvm" + attribute + "=" + value)));
        }
        for (String name : parameters) {
            find("getParameter", name)
                    .ifPresent(values -> ((Collection<?>) values)
                            .forEach(value -> arguments.add(
                                    "-p=" + name + "=" + value.toString().replace(",", "\\,"))));
        }
        return arguments;
    }

    private static String text(String flag, Object value) throws ReflectiveOperationException {
        if (value instanceof int[] counts) {
            return IntStream.of(counts).mapToObj(Integer::toString).collect(Collectors.joining(","));
        } else if (flag.matches("-w|-r|-to")) {
            return JmhClasses.call(value, "convertTo", TimeUnit.NANOSECONDS) + "ns";
        }
        return flag.equals("-t") && value.equals(Threads.CORES) ? "max" : value.toString();
    }

    private Optional<Object> find(String getter, Object... arguments) throws ReflectiveOperationException {
        Object optional = JmhClasses.call(options, getter, arguments);
        return JmhClasses.call(optional, "hasValue").equals(true)
                ? Optional.of(JmhClasses.call(optional, "get"))
                : Optional.empty();
    }

    private Collection<?> all(String getter) throws ReflectiveOperationException {
        return (Collection<?>) JmhClasses.call(options, getter);
    }
}
