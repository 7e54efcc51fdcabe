package dev.mark9.internal.profile;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.Profile;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.launch.Console;
import dev.mark9.internal.launch.Fork;
import dev.mark9.internal.launch.ForkFailed;
import dev.mark9.internal.launch.Jobs;
import dev.mark9.internal.launch.Launcher;
import dev.mark9.internal.launch.Workspace;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.model.Side;
import dev.mark9.internal.noise.QuietLevelDetector;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.run.Calibration;
import dev.mark9.internal.run.Calibrations;
import dev.mark9.internal.sampling.ForkBudget;
import dev.mark9.internal.sampling.SamplingStrategies;
import dev.mark9.internal.sampling.SamplingStrategy;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Parsers;
import dev.mark9.internal.settings.ProfileKind;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.store.AtomicFile;
import dev.mark9.internal.worker.protocol.Turn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the profiles that the settings ask for. */
public final class Profiler {
    private static final long PROFILED_NANOS = 2_000_000_000;
    private static final int LONGEST_NAME = 100;

    private final Settings settings;
    private final Workspace workspace;
    private final Console console;
    private final Path folder;
    private final Set<String> names = new HashSet<>();

    /**
     * Prepares the profiles, if there are any.
     *
     * @throws BadInput if their folder cannot be written
     */
    public Profiler(Settings settings, Workspace workspace, Console console) {
        this.settings = settings;
        this.workspace = workspace;
        this.console = console;
        this.folder = settings.get(Options.PROFILE_DIR);
        if (settings.has(Options.PROFILE)) {
            AtomicFile.check(folder.resolve("profile"));
        }
    }

    /** The run with profiles of the cases that did not fail. */
    public RunData addTo(RunData run, Plan plan, Calibrations calibrations) {
        if (!settings.has(Options.PROFILE)) {
            return run;
        }
        List<ProfileKind> kinds = settings.all(Options.PROFILE).stream()
                .flatMap(List::stream)
                .distinct()
                .toList();
        Map<String, Case> cases =
                plan.cases().stream().collect(Collectors.toMap(Case::label, each -> each, (first, again) -> first));
        List<CaseData> results = new ArrayList<>();
        for (CaseData result : run.results()) {
            Case subject = Objects.requireNonNull(cases.get(result.label()));
            console.status("Profiling " + result.label());
            String name = fileName(result.label());
            results.add(
                    !result.ok()
                            ? result
                            : result.withProfiles(kinds.stream()
                                    .map(kind -> profile(kind, subject, calibrations.of(subject), name))
                                    .toList()));
        }
        console.status("");
        return run.withResults(results);
    }

    private String fileName(String label) {
        String plain =
                label.replaceAll("[^\\w.=]+", "-").replaceFirst("^[-.]+", "").replaceFirst("-$", "");
        String name = plain.substring(0, Math.min(plain.length(), LONGEST_NAME));
        return names.add(name.toLowerCase(Locale.ROOT)) ? name : fileName(names.size() + "-" + name);
    }

    private Profile profile(ProfileKind kind, Case subject, Calibration calibration, String name) {
        Path raw = workspace.newFile(".log");
        List<String> logging = List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:LogFile=" + raw, "-XX:-DisplayVMOutput");
        try {
            return switch (kind) {
                case JFR -> {
                    Path file = folder.resolve(name + ".jfr");
                    // Without the first flag a sample is blamed on the nearest safepoint.
                    long nanos = drive(
                            with(
                                    subject,
                                    List.of("-XX:+UnlockDiagnosticVMOptions"),
                                    "-XX:+DebugNonSafepoints",
                                    "-XX:FlightRecorderOptions:stackdepth=256"),
                            calibration,
                            Optional.of(file.toAbsolutePath()));
                    yield FlightReading.of(file, nanos * subject.mode().threads());
                }
                case INLINING -> {
                    drive(with(subject, logging, "-XX:+LogCompilation"), calibration, Optional.empty());
                    yield keep(kind, name, InliningLog.read(lines(raw)));
                }
                case ASM -> {
                    drive(with(subject, logging, Disassembly.flags(subject)), calibration, Optional.empty());

                    yield keep(kind, name, Disassembly.read(lines(raw), new Objdump(workspace)));
                }
            };
        } catch (ForkFailed e) {
            boolean noRecorder = e.failure().toString().contains("jdk/jfr");
            return Profile.ofText(
                    kind,
                    "",
                    noRecorder
                            ? "This JVM has no flight recorder. Install a JDK that has the jdk.jfr module."
                            : "The profiled fork failed: " + e.failure());
        } catch (IOException | UncheckedIOException | BadInput e) {
            return Profile.ofText(kind, "", "The profile could not be kept: " + e.getMessage());
        } finally {
            raw.toFile().delete();
        }
    }

    private static List<String> lines(Path log) throws IOException {
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                .lines()
                .toList();
    }

    private Profile keep(ProfileKind kind, String name, String text) {
        if (text.lines().count() == 1) {
            return Profile.ofText(kind, "", text); // it says why there is no listing
        }
        Path file = folder.resolve(name + "." + Parsers.spell(kind) + ".txt");
        AtomicFile.write(file, out -> out.write(text));
        return Profile.ofText(kind, file.toString(), text);
    }

    private static Case with(Case subject, List<String> flags, String... more) {
        Side side = subject.side();
        List<String> jvmArgs = Stream.of(side.jvmArgs(), flags, List.of(more))
                .flatMap(List::stream)
                .toList();
        return new Case(
                subject.definition(),
                subject.params(),
                new Side(side.label(), side.classPath(), side.java(), jvmArgs, side.hints(), side.given()),
                subject.mode());
    }

    /** Warms a fork up, runs it on, and returns for how long. A case that has no warm-up is covered whole. */
    private long drive(Case subject, Calibration calibration, Optional<Path> recording) {
        SamplingStrategy strategy = new SamplingStrategies(
                        settings.with(Options.METHOD, "adaptive"),
                        calibration.environment(),
                        new QuietLevelDetector(),
                        ForkBudget.Role.ALONE,
                        new Random(0))
                .of(subject, Optional.empty());
        try (Fork fork = Launcher.of(settings, workspace)
                .launch(subject, calibration.environment().compilerBlackholes(), console)) {
            // Starting the recorder changes classes and throws compiled code away, so it first starts before the
            // warm-up.
            recording.ifPresent(file -> fork.record());
            fork.start(Jobs.of(subject, 0));
            if (strategy.keepsPace()) {
                strategy.runAlone(fork::take);
            }
            while (!strategy.done() && strategy.isWarming()) {
                strategy.accept(fork.take(strategy.next(strategy.turnNanos())));
            }
            recording.ifPresent(file -> fork.record());
            long nanos = 0;
            while (strategy.keepsPace() ? nanos < PROFILED_NANOS : !strategy.done()) {
                Turn turn = fork.take(strategy.next(strategy.turnNanos()));
                strategy.accept(turn);
                nanos += turn.elapsedNanos();
            }
            recording.ifPresent(fork::saveRecording);
            fork.finish();
            return nanos;
        }
    }
}
