package dev.mark9.internal.fork.worker.monitor;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The JVM and the machine as seen from inside the JVM that measures. */
public final class EnvironmentReader {
    private static final int TIMER_READS = 1000;
    private static final long TIMER_BUDGET_NANOS = 30_000_000;

    private EnvironmentReader() {}

    /** Facts as alternating names and values. A name repeats for each element of a list. */
    public static List<String> describe() {
        List<String> facts = new ArrayList<>();
        for (String property : List.of(
                "java.version",
                "java.class.version",
                "java.vm.name",
                "java.vm.info",
                "java.vendor",
                "java.home",
                "os.name",
                "os.version",
                "os.arch")) {
            Collections.addAll(facts, property, System.getProperty(property, ""));
        }
        for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            Collections.addAll(facts, "argument", argument);
        }
        // A test runner such as Surefire turns assertions on through the class loader, with no flag to show for it.
        if (EnvironmentReader.class.desiredAssertionStatus() && !facts.contains("-ea")) {
            Collections.addAll(facts, "argument", "-ea");
        }
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            Collections.addAll(facts, "collector", bean.getName());
        }
        Runtime runtime = Runtime.getRuntime();
        Collections.addAll(facts, "cores", Integer.toString(runtime.availableProcessors()));
        Collections.addAll(facts, "maxHeap", Long.toString(runtime.maxMemory()));
        measureTimer(facts);
        new MachineFiles(SystemFiles.get("").toPath()).addTo(facts);
        return facts;
    }

    /** Latency is what a read costs, and resolution the least step between reads; each is the best of many tries. */
    private static void measureTimer(List<String> facts) {
        double latency = Double.MAX_VALUE;
        long resolution = Long.MAX_VALUE;
        long start = System.nanoTime();
        while (System.nanoTime() - start < TIMER_BUDGET_NANOS || resolution == Long.MAX_VALUE) {
            long first = System.nanoTime();
            resolution = Math.min(resolution, leastStep());
            long elapsed = System.nanoTime() - first;
            latency = Math.min(latency, (double) elapsed / (TIMER_READS + 2));
        }
        // On a busy machine every batch may have waited for a core. No read takes longer than the least step between
        // two.
        Collections.addAll(facts, "timerLatency", Double.toString(Math.min(latency, (double) resolution)));
        Collections.addAll(facts, "timerResolution", Long.toString(resolution));
    }

    private static long leastStep() {
        long least = Long.MAX_VALUE;
        long previous = System.nanoTime();
        for (int i = 0; i < TIMER_READS; i++) {
            long now = System.nanoTime();
            if (now > previous) {
                least = Math.min(least, now - previous);
            }
            previous = now;
        }
        return least;
    }
}
