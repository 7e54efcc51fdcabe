package dev.mark9.internal.judge.diagnose;

import dev.mark9.internal.common.data.Environment;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.WarningId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Warnings about the JVM and the machine, whatever the benchmark. */
public final class EnvironmentChecks {
    /** The evidence of the warning that assertions are on. */
    public static final String ASSERTIONS = "assertions";

    private static final double SLOW_CLOCK_NANOS = 250;
    private static final double COARSE_CLOCK_NANOS = 2000;

    private EnvironmentChecks() {}

    public static List<WarningData> of(Environment environment) {
        List<WarningData> notes = new ArrayList<>();
        String inProcess = environment.inProcess() ? ", or measure in forks" : "";
        argument(environment, "-agentlib:jdwp.*|-Xrunjdwp.*")
                .ifPresent(argument -> notes.add(note(
                        "a debugger is attached, which changes what the JIT does.",
                        "Run without it" + inProcess + ".")));
        argument(environment, "(?i)-javaagent:.*(jacoco|cobertura|coverage|clover|kover|jcov).*")
                .ifPresent(argument -> notes.add(note(
                        "a coverage agent adds its counters to the measured code.",
                        "Run without it" + inProcess + ".")));
        argument(
                        environment,
                        "-Xint|-Xcomp|-XX:TieredStopAtLevel=[0-3]|-XX:-Inline|-XX:-UseCompiler|-Djava.compiler=NONE|-XX:CompilationMode=quick-only")
                .or(() -> Optional.of(environment.jvm().vmInfo())
                        .filter(info -> info.contains("interpreted") || info.contains("emulated-client")))
                .ifPresent(cause -> notes.add(note(
                        "the JIT is restricted (" + cause + "), so the code is not compiled as in production.",
                        "Unless that is the experiment, remove the flag" + inProcess + ".")));
        if (hasAssertions(environment)) {
            notes.add(new WarningData(
                    WarningId.ENVIRONMENT.id(),
                    "assertions are on, so any assert statements in the measured code are timed too.",
                    "Unless that is the experiment, run without -ea" + inProcess + ".",
                    Map.of(ASSERTIONS, 1.0)));
        }
        if (environment.timer().timerLatencyNs() > SLOW_CLOCK_NANOS
                || environment.timer().timerResolutionNs() > COARSE_CLOCK_NANOS) {
            notes.add(new WarningData(
                    WarningId.ENVIRONMENT.id(),
                    "the clock is slow: a read takes "
                            + Units.time(environment.timer().timerLatencyNs()) + " and it steps by "
                            + Units.time(environment.timer().timerResolutionNs()) + ", which makes samples long.",
                    environment.timer().clockSource().matches("|tsc|arch_sys_counter")
                            ? "Measure on a machine whose clock is faster to read."
                            : "Its source is " + environment.timer().clockSource()
                                    + "; choose tsc if Linux offers that.",
                    new TreeMap<>(Map.of(
                            "latencyNs",
                            environment.timer().timerLatencyNs(),
                            "resolutionNs",
                            environment.timer().timerResolutionNs()))));
        }
        if (!environment.machine().governor().isEmpty()
                && !environment.machine().governor().equals("performance")) {
            notes.add(note(
                    "the '" + environment.machine().governor()
                            + "' governor changes the processor's speed with its load.",
                    "Run 'cpupower frequency-set -g performance'."));
        }
        if (environment.machine().onBattery()) {
            notes.add(note("the machine is on battery, and may slow its processor.", "Plug it in."));
        }
        // The JVM rounds a limit up to whole cores; the compiler and the collector need a second one.
        if (environment.machine().cpuLimit() > 0
                && (environment.machine().cpuLimit() < 2
                        || environment.machine().cpuLimit()
                                < environment.machine().cores())) {
            notes.add(new WarningData(
                    WarningId.ENVIRONMENT.id(),
                    "a container limits it to "
                            + Units.digits(environment.machine().cpuLimit(), 2)
                            + " cores' time, so it can be throttled mid-sample.",
                    "Allow two or more whole cores, or pin cores instead of limiting time.",
                    Map.of("cpuLimit", environment.machine().cpuLimit())));
        }
        return notes;
    }

    private static boolean hasAssertions(Environment environment) {
        boolean all = false;
        for (String argument : environment.jvm().jvmArgs()) {
            all = argument.matches("-ea|-enableassertions") || (all && !argument.matches("-da|-disableassertions"));
        }
        return all
                || argument(environment, "-(ea|enableassertions):.*|-esa|-enablesystemassertions")
                        .isPresent();
    }

    private static Optional<String> argument(Environment environment, String regex) {
        return environment.jvm().jvmArgs().stream()
                .filter(argument -> argument.matches(regex))
                .findFirst();
    }

    private static WarningData note(String message, String remedy) {
        return new WarningData(WarningId.ENVIRONMENT.id(), message, remedy, Map.of());
    }
}
