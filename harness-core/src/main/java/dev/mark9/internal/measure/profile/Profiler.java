package dev.mark9.internal.measure.profile;

import dev.mark9.internal.common.data.CaseData;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.data.Profile;
import dev.mark9.internal.common.data.RunData;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.ProfileKind;
import dev.mark9.internal.common.settings.ProfileRequest;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.plan.Plan;
import dev.mark9.internal.measure.launch.Console;
import dev.mark9.internal.measure.launch.ForkFailed;
import dev.mark9.internal.measure.launch.Launcher;
import dev.mark9.internal.measure.launch.Workspace;
import dev.mark9.internal.measure.run.Calibrations;
import dev.mark9.internal.output.store.AtomicFile;
import dev.mark9.internal.output.store.CacheFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the profiles that the settings ask for. */
public final class Profiler {
    private static final int LONGEST_NAME = 100;

    private final Settings settings;
    private final Workspace workspace;
    private final Calibrations calibrations;
    private final Console console;
    private final Map<ProfileRequest, CaseProfiler> profilers = new LinkedHashMap<>();
    private final Set<String> names = new HashSet<>();
    private @Nullable Path asyncJar;

    /**
     * Prepares the profiles, if there are any, and says what they will lack.
     *
     * @throws BadInput if their folder cannot be written, or one cannot run here
     */
    public Profiler(Settings settings, Workspace workspace, Plan plan, Calibrations calibrations, Console console) {
        this.settings = settings;
        this.workspace = workspace;
        this.calibrations = calibrations;
        this.console = console;
        for (ProfileRequest request : ProfileRequest.all(settings)) {
            if (!request.idle().isEmpty()) {
                console.say(Labels.visible("These options of the profiler " + request.name() + " have no effect: "
                        + String.join(", ", request.idle()) + "."));
            }
            of(request).ifPresent(profiler -> {
                profilers.put(request, profiler);
                plan.cases().stream().findFirst().ifPresent(subject -> check(request, profiler, subject));
            });
        }
    }

    private static Optional<CaseProfiler> of(ProfileRequest request) {
        return switch (request.kind()) {
            case ASYNC -> Optional.of(new FlameGraphProfiler(request));
            case JFR, STACK -> Optional.of(new FlightProfiler());
            case INLINING, ASM -> Optional.of(new ListingProfiler(request.kind()));
            case PERFASM -> Optional.of(new HotCodeProfiler(request));
            case PERF, PERFNORM -> Optional.of(new PerfProfiler(request));
            case PAUSES, SAFEPOINTS, COMP, CL, MEMPOOL -> Optional.of(new JvmProfiler(request));
            case GC -> Optional.empty();
        };
    }

    private void check(ProfileRequest request, CaseProfiler profiler, Case subject) {
        Target target = new Target(request, subject, "profile", Console.SILENT);
        if (!(profiler instanceof JvmProfiler || profiler instanceof PerfProfiler)) {
            AtomicFile.check(target.file(""));
        }
        try {
            String lack = profiler.check(target);
            if (!lack.isEmpty()) {
                console.say("The profiler " + request.name() + ": " + lack);
            }
        } catch (IOException e) {
            throw BadInput.io("Cannot prepare the profiler " + request.name(), e);
        }
    }

    /** The run with profiles of the cases that did not fail. */
    public RunData addTo(RunData run, Plan plan) {
        if (profilers.isEmpty()) {
            return run;
        }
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
                            : result.withProfiles(profilers.entrySet().stream()
                                    .flatMap(each ->
                                            profile(each.getValue(), new Target(each.getKey(), subject, name, console))
                                                    .stream())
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

    private static List<Profile> profile(CaseProfiler profiler, Target target) {
        try {
            return profiler.profile(target);
        } catch (ForkFailed e) {
            return List.of(Profile.ofText(target.request.kind(), "", "The profiled fork failed: " + e.failure()));
        } catch (IOException | UncheckedIOException | BadInput e) {
            return List.of(
                    Profile.ofText(target.request.kind(), "", "The profile could not be kept: " + e.getMessage()));
        }
    }

    private final class Target implements CaseProfiler.Target {
        private final ProfileRequest request;
        private final Case subject;
        private final String name;
        private final Console forkOutput;

        Target(ProfileRequest request, Case subject, String name, Console forkOutput) {
            this.request = request;
            this.subject = subject;
            this.name = name;
            this.forkOutput = forkOutput;
        }

        @Override
        public Case subject() {
            return subject;
        }

        @Override
        public Workspace workspace() {
            return workspace;
        }

        @Override
        public ProfiledFork launch(List<String> jvmArgs) {
            boolean async = request.kind() == ProfileKind.ASYNC || request.kind() == ProfileKind.PERFASM;
            if (async && asyncJar == null) {
                asyncJar = AsyncProfile.unpack(workspace);
            }
            Case flagged = async
                    ? AsyncProfile.attach(subject.with(jvmArgs, List.of()), Objects.requireNonNull(asyncJar))
                    : subject.with(jvmArgs, List.of());
            return new ProfiledFork(
                    flagged,
                    calibrations.of(subject).environment(),
                    settings,
                    Launcher.of(settings, workspace),
                    forkOutput);
        }

        @Override
        public Path file(String ending) {
            return request.find("dir")
                    .map(Path::of)
                    .or(() -> settings.find(Options.PROFILE_DIR))
                    .orElse(CacheFolder.entry("profiles"))
                    .resolve(name + ending);
        }
    }
}
