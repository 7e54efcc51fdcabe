package dev.mark9.internal.common.data;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.mark9.internal.common.settings.Secrets;
import java.util.List;

/**
 * A JVM and its machine, as seen from inside it.
 *
 * @param emptyLoopNs the fastest sample of a benchmark that does nothing; 0 if it was not measured
 * @param emptyLoopProbe the busy-core probe beside that sample; 0 if there was none
 */
public record Environment(
        @JsonUnwrapped Jvm jvm,
        @JsonUnwrapped Machine machine,
        @JsonUnwrapped Timer timer,
        boolean inProcess,
        boolean compilerBlackholes,
        double emptyLoopNs,
        double emptyLoopProbe) {
    /**
     * The JVM.
     *
     * @param jvmArgs the arguments that the user chose, without Mark9's own. They are kept with their values masked.
     */
    public record Jvm(
            String javaVersion,
            int classVersion,
            String vmName,
            String vmInfo,
            String vendor,
            String javaHome,
            List<String> jvmArgs,
            String collector,
            long maxHeapBytes) {
        public Jvm {
            jvmArgs = Secrets.inArguments(jvmArgs);
        }
    }

    /**
     * The machine.
     *
     * @param cpuLimit the cores' worth of time that a container allows; 0 if there is no limit
     */
    public record Machine(String os, String cpu, int cores, double cpuLimit, String governor, boolean onBattery) {}

    /** What {@link System#nanoTime} costs, and its least step. */
    public record Timer(String clockSource, double timerLatencyNs, double timerResolutionNs) {
        /** What one timing may be off by. */
        public double timerErrorNs() {
            return timerLatencyNs + timerResolutionNs;
        }
    }
}
