package dev.mark9.internal.checkout.commands;

import dev.mark9.internal.checkout.project.BuildFailed;
import dev.mark9.internal.checkout.project.SourceFiles;
import dev.mark9.internal.commands.app.Outputs;
import dev.mark9.internal.commands.app.Pipeline;
import dev.mark9.internal.commands.app.PlanValidator;
import dev.mark9.internal.common.data.CaseId;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Counted;
import dev.mark9.internal.common.data.Effects;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.data.Units;
import dev.mark9.internal.common.data.WorkChange;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.Calibration;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.output.report.Attempts;
import dev.mark9.internal.output.store.CacheFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Measures a checkout or some source files after each save, against where it began and against the edit before, until it is stopped. */
final class WatchCommand {
    private final Settings settings;
    private final Console console;
    private final Outputs outputs;
    private final Path folder;
    private final List<Path> files;
    private final Map<String, WatchedFiles> moments = new ConcurrentHashMap<>();
    private final Map<Integer, String> waysBack = new ConcurrentHashMap<>();
    private final Attempts attempts = new Attempts();
    private final Map<Calibrations.Key, Calibration> calibrated = new ConcurrentHashMap<>();
    private final Path patches = CacheFolder.entry("watch")
            .resolve(Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace(':', '-'));
    private String start = "";
    private volatile boolean stopped;

    WatchCommand(Settings settings, Console console, Outputs outputs, Path folder, List<Path> files) {
        this.folder = folder;
        this.files = files;
        this.settings = settings.get(Options.WORK_ONLY) ? settings : settings.with(Options.EXPLAIN, "none");
        this.console = console.quiet();
        this.outputs = outputs;
    }

    void run() {
        PlanValidator.checkCounting(settings, console);
        if (settings.isSmoke() || settings.isInProcess()) {
            throw new BadInput("watch counts and times in forks, so it cannot use "
                    + (settings.isSmoke() ? "--preset smoke." : "--forks 0."));
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "mark9-watch-stop"));
        Trial trial = null;
        try (Workspace workspace = new Workspace();
                Saves saves = new Saves()) {
            try (Watched first = open(workspace)) {
                saves.watch(first.folders());
                start = first.id();
                print("Watching " + Units.count(first.cases(), "case") + ". Save a file to measure it; Ctrl-C stops.");
            }
            for (String last = start; !stopped; ) {
                saves.await();
                Optional<Watched> saved = look(workspace);
                List<String> edited = saved.isPresent() ? saved.get().editsSince(last) : List.of();
                if (edited.isEmpty()) {
                    saved.ifPresent(Watched::close);
                    continue;
                }
                if (trial != null) {
                    trial.cancel();
                }
                saves.watch(saved.get().folders());
                last = saved.get().id();
                trial = new Trial(saved.get(), attempts.begin(last, edited));
                trial.thread.start();
            }
        } catch (IOException e) {
            throw BadInput.io("Cannot watch " + folder, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (trial != null) {
                trial.thread.interrupt();
            }
        }
    }

    private Watched open(Workspace workspace) {
        return files.isEmpty()
                ? new WatchedCheckout(folder, settings, console, workspace)
                : new WatchedFiles(files, new SourceFiles(settings, console, workspace), moments);
    }

    /** What it watches, as that is now; empty if it has no benchmarks at this moment. */
    private Optional<Watched> look(Workspace workspace) {
        try {
            return Optional.of(open(workspace));
        } catch (BadInput e) {
            print(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** Says nothing more, while the JVM shuts down. */
    private void stop() {
        stopped = true;
        console.status("");
    }

    private synchronized void print(String text) {
        if (!stopped) {
            console.status("");
            outputs.print(writer -> writer.write(
                    text.lines().map(line -> Labels.visible(line) + "\n").collect(Collectors.joining())));
        }
    }

    /** The work on one attempt. It shows each figure as soon as the measurement has it. */
    private final class Trial implements Console {
        final Thread thread = new Thread(this::run, "mark9-watch");

        private final Watched saved;
        private final Attempts.Attempt attempt;
        private final Optional<Attempts.Attempt> earlier;
        private final Map<CaseId, Integer> shownPairs = new HashMap<>();
        private volatile boolean cancelled;
        private boolean againstStart = true;

        Trial(Watched saved, Attempts.Attempt attempt) {
            this.saved = saved;
            this.attempt = attempt;
            earlier = attempts.before(attempt);
        }

        void cancel() throws InterruptedException {
            cancelled = true;
            thread.interrupt();
            thread.join();
        }

        private void run() {
            try (saved) {
                print("\n" + attempt.title());
                Files.createDirectories(patches);
                waysBack.put(attempt.number, saved.keep(patches.resolve(Integer.toString(attempt.number))));
                compare(start);
                if (earlier.isPresent()
                        && !settings.get(Options.WORK_ONLY)
                        && !saved.editsSince(earlier.get().commit).isEmpty()) {
                    againstStart = false;
                    compare(earlier.get().commit);
                }
                if (!stopped) {
                    console.status("");
                    outputs.print(writer ->
                            attempts.write(number -> waysBack.getOrDefault(number, ""), outputs.screen(), writer));
                }
            } catch (IOException | RuntimeException e) {
                // An interruption can end the work in many ways.
                print(
                        cancelled
                                ? ""
                                : (e instanceof BadInput || e instanceof BuildFailed
                                                ? String.valueOf(e.getMessage())
                                                : e.toString())
                                        + "\nWaiting for the next save.");
            }
        }

        private void compare(String commit) {
            shownPairs.clear();
            RunData run = saved.compare(commit, new Pipeline(settings, this, calibrated));
            attempt.timed(run.comparisons(), againstStart);
            for (ComparisonData each : run.comparisons()) {
                show(each.id().on(""), each.details().work(), each.effects());
                if (each.pairs() > 0) {
                    show(each, true);
                }
            }
            run.results().stream()
                    .filter(result -> !result.ok())
                    .forEach(result -> print("  " + result.label() + " failed: " + result.failure()));
            if (againstStart && run.comparisons().stream().allMatch(ComparisonData::isUnchanged)) {
                print("  No case that could be compared runs what has changed.");
            }
        }

        private void show(CaseId id, @Nullable WorkChange work, Effects effects) {
            if (againstStart && !attempt.hasCounted(id)) {
                attempt.counted(id, work == null ? null : saved.withSources(work, start), effects, earlier)
                        .forEach(line -> print("  " + line));
            }
        }

        private void show(ComparisonData comparison, boolean last) {
            print("  "
                    + Attempts.time(
                            comparison, last, againstStart ? "" : " against attempt " + earlier.orElseThrow().number));
        }

        @Override
        public void counted(Counted counts) {
            if (counts.whyNot().isEmpty()) {
                show(counts.id(), counts.change(), counts.effects());
            }
        }

        @Override
        public void measured(Supplier<RunData> soFar) {
            RunData run = soFar.get();
            attempt.timed(run.comparisons(), againstStart);
            for (ComparisonData each : run.comparisons()) {
                Integer shown = shownPairs.put(each.id(), each.pairs());
                if (againstStart && each.pairs() > 0 && !run.complete() && (shown == null || shown != each.pairs())) {
                    show(each, false);
                }
            }
        }

        @Override
        public void say(String line) {
            console.say(line);
        }

        @Override
        public void progress(String line) {}

        @Override
        public void status(String line) {
            console.status(stopped ? "" : line);
        }
    }
}
