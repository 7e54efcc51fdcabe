package dev.mark9.internal.profile;

import dev.mark9.internal.data.CaseData;
import dev.mark9.internal.data.Profile;
import dev.mark9.internal.data.RunData;
import dev.mark9.internal.launch.Console;
import dev.mark9.internal.launch.ForkFailed;
import dev.mark9.internal.launch.Launcher;
import dev.mark9.internal.launch.Workspace;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.plan.Plan;
import dev.mark9.internal.run.Calibration;
import dev.mark9.internal.run.Calibrations;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Parsers;
import dev.mark9.internal.settings.ProfileKind;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.store.AtomicFile;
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
                    long nanos = drive(
                            subject.with(ProfiledFork.FLIGHT_FLAGS, List.of()),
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
        return subject.with(Stream.concat(flags.stream(), Stream.of(more)).toList(), List.of());
    }

    /** Warms a fork up, runs it on, and returns for how long. A case that has no warm-up is covered whole. */
    private long drive(Case subject, Calibration calibration, Optional<Path> recording) {
        try (ProfiledFork profiled = new ProfiledFork(
                subject, calibration.environment(), settings, Launcher.of(settings, workspace), console)) {
            long nanos = recording
                    .map(file -> profiled.recordFlight(file, PROFILED_NANOS))
                    .orElseGet(() -> {
                        profiled.warmUp();
                        return profiled.run(PROFILED_NANOS);
                    });
            profiled.fork.finish();
            return nanos;
        }
    }
}
