package dev.mark9.corpus;

import dev.mark9.corpus.trace.RecordingLauncher;
import dev.mark9.internal.commands.app.RunInfoFactory;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.Command;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.schedule.RunState;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.measure.run.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;

/** Records one more launch of every benchmark into a folder, as many times as asked. */
final class Recorder {
    private Recorder() {}

    /**
     * Records.
     *
     * @param options {@code --pairs}, {@code --load}, and any of Mark9's own, such as {@code --jvm=PATH}
     */
    static void into(Path folder, int launches, List<String> options, Planner.Source source) throws IOException {
        boolean pairs = options.contains("--pairs");
        // The real policy steers, so that batches and turns are those of a real run. Only the warm-up is longer.
        Settings settings = Settings.parse(options.stream()
                        .filter(option -> !option.matches("--pairs|--load"))
                        .toList())
                .withDefault(Options.WARMUP, pairs ? "3s" : "4500ms")
                .withDefault(Options.FORKS, "1")
                .with(Options.JIT, "natural");
        Plan plan = pairs ? new Planner(settings).compare(source, source) : new Planner(settings).run(source);
        List<Process> loops = new ArrayList<>();
        try {
            while (options.contains("--load")
                    && loops.size() < Runtime.getRuntime().availableProcessors()) {
                // A loop ends by itself once this JVM has gone.
                loops.add(new ProcessBuilder(
                                "sh",
                                "-c",
                                "while kill -0 $PPID; do i=0; while [ $((i += 1)) -lt 100000 ]; do :; done; done")
                        .start());
            }
            for (int launch = 0; launch < launches; launch++) {
                once(Files.createDirectories(folder), plan, settings, pairs ? Command.COMPARE : Command.RUN);
            }
        } finally {
            loops.forEach(Process::destroy);
        }
    }

    private static void once(Path folder, Plan plan, Settings settings, Command command) throws IOException {
        long start = System.nanoTime();
        try (Workspace workspace = new Workspace()) {
            RecordingLauncher launcher = new RecordingLauncher(Launcher.of(settings, workspace), System::nanoTime);
            Engine engine = new Engine(plan, settings, new Calibrations(plan, settings, launcher, new HashMap<>()));
            RunData run = engine.run(
                    new RunState(engine.runPlan(RunInfoFactory.of(command, List.of(), settings), "", "")),
                    launcher,
                    () -> System.nanoTime() - start,
                    Console.SILENT,
                    pass -> {});
            run.results().stream().filter(result -> !result.ok()).findFirst().ifPresent(result -> {
                throw new IllegalStateException(result.label() + " failed: " + result.failure());
            });
            Path file = folder.resolve(String.format(
                    Locale.ROOT, "%03d.traces", Condition.files(folder).size() + 1));
            launcher.traces().write(file);
            System.out.println(file + ": " + Files.size(file) / 1000 + " kB");
        }
    }
}
