package dev.mark9.internal.output.report;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.ForkData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.judge.diagnose.EnvironmentChecks;
import dev.mark9.internal.judge.noise.CaseNoise;
import dev.mark9.internal.judge.noise.Probe;
import dev.mark9.internal.judge.noise.Taint;
import java.util.ArrayList;
import java.util.List;

/** What the doctor found, and what to change. */
public final class DoctorReport {
    private static final double QUIET = 0.8;
    private static final double NOISY = 0.3;

    private DoctorReport() {}

    /** Describes an environment by a fork that measured the empty loop in it. */
    public static String of(Environment environment, ForkData emptyLoop) {
        double clean =
                (double) emptyLoop.counts().cleanSamples() / emptyLoop.counts().samples();
        List<String> lines = new ArrayList<>(List.of(
                "JVM       " + environment.jvm().vmName() + " "
                        + environment.jvm().javaVersion() + ", "
                        + environment.jvm().collector() + ", heap up to "
                        + Units.bytes((double) environment.jvm().maxHeapBytes()),
                "Machine   " + environment.machine().cpu() + ", "
                        + Units.count(environment.machine().cores(), "core") + ", "
                        + environment.machine().os(),
                "Timer     latency " + Units.time(environment.timer().timerLatencyNs(), 2) + ", resolution "
                        + Units.time(environment.timer().timerResolutionNs(), 2)
                        + (environment.timer().clockSource().isEmpty()
                                ? ""
                                : ", source " + environment.timer().clockSource()),
                "Loop      " + Units.time(environment.emptyLoopNs(), 2) + " when empty, with "
                        + (environment.compilerBlackholes() ? "compiler blackholes" : "the plain Java sink"),
                "Noise     "
                        + (clean >= QUIET
                                ? (emptyLoop.taints().unobserved().isEmpty() ? "quiet" : "none seen")
                                : clean >= NOISY ? "some" : "heavy")
                        + ": " + Units.percent(clean) + " of "
                        + emptyLoop.counts().samples() + " samples were clean ("
                        + share(emptyLoop, Taint.BUSY_CORE, "met a busy core") + ", "
                        + share(emptyLoop, Taint.PREEMPTED, "were preempted") + ")"));
        boolean levelKnown = Probe.isKnown(emptyLoop.core().quietProbe());
        if (CaseNoise.isDenoised(emptyLoop)) {
            lines.add("          A plain mean would have been "
                    + Units.change(emptyLoop.times().rawNs() / emptyLoop.times().timeNs()) + " off.");
        }
        lines.add("");
        List<String> advice = new ArrayList<>();
        EnvironmentChecks.of(environment).forEach(note -> advice.add("- " + note));
        if (!levelKnown) {
            advice.add(
                    "- The busy-core probe found no quiet level here, so it cannot keep a neighbour's work out of the figures.");
        }
        if (clean < QUIET) {
            advice.add(
                    "- Something else is using these cores. Stop it if you can; otherwise allow more --max-time, and judge changes with a live 'mark9 compare'.");
        }
        if (environment.machine().cores() < 2) {
            advice.add(
                    "- With one core, the compiler and the collector take turns with the benchmark. Use two or more.");
        }
        lines.addAll(advice.isEmpty() ? List.of("Nothing to change.") : advice);
        return String.join("\n", lines) + "\n";
    }

    private static String share(ForkData fork, Taint taint, String what) {
        return fork.taints().unobserved().contains(taint.id())
                ? "the " + taint.id() + " signal is unavailable"
                : Units.percent((double) fork.taints().discards().getOrDefault(taint.id(), 0L)
                                / fork.counts().samples())
                        + " " + what;
    }
}
