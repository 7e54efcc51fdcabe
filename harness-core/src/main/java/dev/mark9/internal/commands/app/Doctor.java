package dev.mark9.internal.commands.app;

import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Side;
import dev.mark9.internal.define.plan.Jvms;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.MachineLock;
import dev.mark9.internal.output.report.DoctorReport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;

/** Reports on the timer, the environment and how quiet the machine is. */
final class Doctor {
    /** A budget whose first fork runs for two seconds. */
    private static final Duration LENGTH = Duration.ofSeconds(8);

    private Doctor() {}

    @SuppressWarnings("try")
    static String examine(Settings settings, Console console) {
        List<Path> jvms = settings.has(Options.JVM)
                ? settings.all(Options.JVM).stream().map(Jvms::resolve).toList()
                : List.of(Jvms.current());
        StringJoiner findings = new StringJoiner("\n");
        try (MachineLock lock = MachineLock.acquire(settings, console);
                Workspace workspace = new Workspace()) {
            for (Path java : jvms) {
                console.status("Examining " + java);
                Side side = new Side("", List.of(), java, settings.all(Options.JVM_ARG), List.of(), List.of());
                Calibration calibration = Calibration.ofSide(side, settings, Launcher.of(settings, workspace), LENGTH);
                findings.add(DoctorReport.of(
                        calibration.environment(), calibration.emptyLoop().orElseThrow()));
            }
        } finally {
            console.status("");
        }
        return findings.toString();
    }
}
