package dev.mark9.internal.report;

import dev.mark9.internal.data.Environment;
import dev.mark9.internal.data.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Describes JVMs and machines. */
public final class Environments {
    private Environments() {}

    public static String line(Environment environment) {
        List<String> parts = new ArrayList<>();
        parts.add(jvm(environment) + ", " + environment.collector()
                + (environment.jvmArgs().isEmpty() || environment.inProcess()
                        ? ""
                        : ", " + String.join(" ", environment.jvmArgs())));
        parts.add(environment.cpu() + ", " + Units.count(environment.cores(), "core"));
        parts.add(environment.os().split(" ", -1)[0]);
        parts.add("timer " + Units.time(environment.timerLatencyNs(), 2));
        if (environment.emptyLoopNs() > 0) {
            parts.add("empty loop " + Units.time(environment.emptyLoopNs(), 2));
            parts.add(
                    environment.inProcess()
                            ? "in-process"
                            : environment.compilerBlackholes() ? "compiler blackholes" : "plain sink");
        }
        return String.join(" · ", parts);
    }

    private static String jvm(Environment environment) {
        return environment.vmName().replaceFirst(" 64-Bit.*| Server VM", "") + " " + environment.javaVersion();
    }

    /** One line for each way in which two environments differ. */
    static List<String> differences(Environment older, Environment newer) {
        Map<String, Function<Environment, Object>> facets = new LinkedHashMap<>();
        facets.put("JVM", environment -> jvm(environment) + " (" + environment.vendor() + ")");
        facets.put("JVM arguments", environment -> environment.inProcess() ? "in-process" : environment.jvmArgs());
        facets.put("collector", Environment::collector);
        facets.put("heap limit", environment -> Units.bytes((double) environment.maxHeapBytes()));
        facets.put("processor", Environment::cpu);
        facets.put("cores", Environment::cores);
        facets.put("CPU limit", Environment::cpuLimit);
        facets.put("governor", Environment::governor);
        facets.put("on battery", Environment::onBattery);
        facets.put("system", Environment::os);
        facets.put("compiler blackholes", Environment::compilerBlackholes);
        List<String> lines = new ArrayList<>();
        facets.forEach((name, facet) -> {
            if (!facet.apply(older).equals(facet.apply(newer))) {
                lines.add("    " + name + ": old " + facet.apply(older) + ", new " + facet.apply(newer));
            }
        });
        return lines;
    }
}
