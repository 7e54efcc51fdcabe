package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Describes JVMs and machines. */
public final class Environments {
    private Environments() {}

    public static String line(Environment environment) {
        List<String> parts = new ArrayList<>();
        parts.add(jvm(environment)
                + (environment.jvm().collector().isEmpty()
                        ? ""
                        : ", " + environment.jvm().collector())
                + (environment.jvm().jvmArgs().isEmpty() || environment.inProcess()
                        ? ""
                        : ", " + String.join(" ", environment.jvm().jvmArgs())));
        if (environment.machine().cores() == 0) {
            return parts.get(0).isBlank() ? "An unknown JVM" : parts.get(0).strip(); // JMH's files say no more
        }
        parts.add(environment.machine().cpu() + ", "
                + Units.count(environment.machine().cores(), "core"));
        parts.add(environment.machine().os().split(" ", -1)[0]);
        parts.add("timer " + Units.time(environment.timer().timerLatencyNs(), 2));
        if (environment.inProcess()) {
            parts.add("in-process");
        } else if (environment.emptyLoopNs() > 0) {
            parts.add("empty loop " + Units.time(environment.emptyLoopNs(), 2));
            parts.add(environment.compilerBlackholes() ? "compiler blackholes" : "plain sink");
        }
        return String.join(" · ", parts);
    }

    private static String jvm(Environment environment) {
        return environment.jvm().vmName().replaceFirst(" 64-Bit.*| Server VM", "") + " "
                + environment.jvm().javaVersion();
    }

    /** What can make the same code take another time, by name. */
    public static Map<String, String> facets(Environment environment) {
        Map<String, String> facets = new LinkedHashMap<>();
        facets.put(
                "JVM",
                jvm(environment)
                        + (environment.jvm().vendor().isEmpty()
                                ? ""
                                : " (" + environment.jvm().vendor() + ")"));
        facets.put(
                "JVM arguments",
                environment.inProcess()
                        ? "in-process"
                        : environment.jvm().jvmArgs().toString());
        if (environment.machine().cores() > 0) {
            facets.put("collector", environment.jvm().collector());
            facets.put("heap limit", Units.bytes((double) environment.jvm().maxHeapBytes()));
            facets.put("processor", environment.machine().cpu());
            facets.put("cores", Integer.toString(environment.machine().cores()));
            facets.put(
                    "CPU limit",
                    environment.machine().cpuLimit() == 0
                            ? "none"
                            : Units.plain(environment.machine().cpuLimit()));
            facets.put(
                    "governor",
                    environment.machine().governor().isEmpty()
                            ? "none"
                            : environment.machine().governor());
            facets.put("on battery", Boolean.toString(environment.machine().onBattery()));
            facets.put("system", environment.machine().os());
            facets.put("compiler blackholes", Boolean.toString(environment.compilerBlackholes()));
        }
        return facets;
    }

    /** One line for each way in which two environments are known to differ. */
    static List<String> differences(Environment older, Environment newer) {
        Map<String, String> now = facets(newer);
        return facets(older).entrySet().stream()
                .filter(facet -> !facet.getValue().equals(now.getOrDefault(facet.getKey(), facet.getValue())))
                .map(facet ->
                        "    " + facet.getKey() + ": old " + facet.getValue() + ", new " + now.get(facet.getKey()))
                .toList();
    }
}
