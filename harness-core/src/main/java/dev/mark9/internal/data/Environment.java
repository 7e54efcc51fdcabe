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

    /** How many times its usual length the busy-core probe must run for this timer's ticks to resolve it; 0 if that would take too long. */
    public static int probeLength(double timerLatencyNs, double timerResolutionNs) {
        // A timer that moves with every read has ticks no longer than a read. The probe's usual 4 µs need ticks of 20
        // ns.
        int length = timerResolutionNs > 1.5 * timerLatencyNs ? (int) Math.ceil(timerResolutionNs / 20) : 1;
        return length > 16 ? 0 : Math.max(1, length);
    }

    public int probeLength() {
        return probeLength(timerLatencyNs, timerResolutionNs);
    }
}
