package dev.mark9.internal.data;

import java.util.List;

/**
 * A JVM and its machine, as seen from inside it.
 *
 * @param jvmArgs the arguments that the user chose, without Mark9's own
 * @param emptyLoopNs the fastest sample of a benchmark that does nothing; 0 if it was not measured
 * @param emptyLoopProbe the busy-core probe beside that sample; 0 if there was none
 * @param cpuLimit the cores' worth of time that a container allows; 0 if there is no limit
 */
public record Environment(
        String javaVersion,
        int classVersion,
        String vmName,
        String vmInfo,
        String vendor,
        String javaHome,
        List<String> jvmArgs,
        String collector,
        long maxHeapBytes,
        String os,
        String cpu,
        int cores,
        double cpuLimit,
        String governor,
        boolean onBattery,
        String clockSource,
        double timerLatencyNs,
        double timerResolutionNs,
        boolean inProcess,
        boolean compilerBlackholes,
        double emptyLoopNs,
        double emptyLoopProbe) {

    /** What one timing may be off by. */
    public double timerErrorNs() {
        return timerLatencyNs + timerResolutionNs;
    }
}
