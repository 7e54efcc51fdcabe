package dev.mark9.internal.measure.run;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.fork.worker.monitor.EnvironmentReader;
import java.util.List;
import java.util.stream.IntStream;

/** What a worker said of its {@link EnvironmentReader}. */
record EnvironmentFacts(List<String> pairs) {

    List<String> all(String name) {
        return IntStream.range(0, pairs.size() / 2)
                .filter(i -> pairs.get(2 * i).equals(name))
                .mapToObj(i -> pairs.get(2 * i + 1))
                .toList();
    }

    String text(String name) {
        return all(name).stream().findFirst().orElse("");
    }

    double number(String name) {
        return text(name).isEmpty() ? 0 : Double.parseDouble(text(name));
    }

    Environment.Timer timer() {
        return new Environment.Timer(text("clockSource"), number("timerLatency"), number("timerResolution"));
    }

    Environment toEnvironment(
            List<String> jvmArgs, boolean inProcess, boolean compilerBlackholes, double emptyNs, double emptyProbe) {
        return new Environment(
                new Environment.Jvm(
                        text("java.version"),
                        (int) number("java.class.version"),
                        text("java.vm.name"),
                        text("java.vm.info"),
                        text("java.vendor"),
                        text("java.home"),
                        inProcess ? all("argument") : jvmArgs,
                        collector(),
                        (long) number("maxHeap")),
                new Environment.Machine(
                        text("os.name") + " " + text("os.version") + " " + text("os.arch"),
                        text("cpu").isEmpty() ? text("os.arch") : text("cpu"),
                        (int) number("cores"),
                        number("cpuLimit"),
                        text("governor"),
                        Boolean.parseBoolean(text("onBattery"))),
                timer(),
                inProcess,
                compilerBlackholes,
                emptyNs,
                emptyProbe);
    }

    /** The collector's usual name, from the names of its beans. */
    private String collector() {
        String first = text("collector").split(" ", -1)[0];
        return switch (first) {
            case "Copy", "MarkSweepCompact" -> "Serial";
            case "PS" -> "Parallel";
            default -> first;
        };
    }
}
