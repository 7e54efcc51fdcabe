package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.WarningData;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.common.settings.WarningId;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.fork.worker.Worker;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.Calibrations;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordingFile;

/** Looks, in an extra fork, whether a case's virtual threads block while they cannot leave their carrier threads. */
public record Pinning(Settings settings, Workspace workspace, Calibrations calibrations) {
    private static final long NANOS = 300_000_000;
    private static final int MIN_EVENTS = 5;

    /** The run with a warning on each case that does. */
    public RunData addTo(RunData run, Plan plan) {
        Map<String, Case> virtual = plan.cases().stream()
                .filter(each -> each.isVirtual()
                        && !settings.isSmoke()
                        && !settings.isInProcess()
                        && !each.definition().traits().ignoredWarnings().contains(WarningId.PINNED.id()))
                .collect(Collectors.toMap(Case::label, each -> each, (first, again) -> first));
        return run.withResults(run.results().stream()
                .map(
                        result -> result.warned(Optional.ofNullable(virtual.get(result.label()))
                                .filter(subject -> result.ok())
                                .flatMap(this::look)
                                .stream()
                                .toList()))
                .toList());
    }

    private Optional<WarningData> look(Case subject) {
        Path file = workspace.newFile(".jfr");
        try (ProfiledFork profiled = new ProfiledFork(
                subject,
                calibrations.of(subject).environment(),
                settings,
                Launcher.of(settings, workspace),
                Console.SILENT)) {
            profiled.recordFlight(file, NANOS);
            profiled.fork.finish();
            Map<String, Long> places = RecordingFile.readAllEvents(file).stream()
                    .filter(event -> event.getEventType().getName().equals("jdk.VirtualThreadPinned")
                            && event.getStackTrace() != null)
                    .flatMap(event -> event.getStackTrace().getFrames().stream()
                            .filter(frame -> !frame.getMethod().isHidden())
                            .map(frame -> frame.getMethod().getType().getName() + "."
                                    + frame.getMethod().getName())
                            .filter(name -> !name.matches("(java|jdk|sun)\\..*"))
                            .limit(1))
                    .filter(name -> !name.startsWith(Worker.class.getPackageName()))
                    .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
            return places.entrySet().stream()
                    .max(Map.Entry.comparingByValue())
                    .filter(place -> place.getValue() >= MIN_EVENTS)
                    .map(place -> new WarningData(
                            WarningId.PINNED.id(),
                            "its virtual threads block in " + place.getKey()
                                    + " without leaving their carrier threads, so no more of them can wait at once than there are cores.",
                            "Block outside native calls and class initialisers, and before Java 24 outside synchronized too.",
                            Map.of("events", (double) place.getValue())));
        } catch (ForkFailed | IOException e) {
            return Optional.empty(); // this JVM has no flight recorder; the figures stand without it
        }
    }
}
