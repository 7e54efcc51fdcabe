package dev.mark9.internal.impact;

import dev.mark9.Level;
import dev.mark9.internal.agent.AccessAgent;
import dev.mark9.internal.discovery.ClassPath;
import dev.mark9.internal.launch.Console;
import dev.mark9.internal.launch.Fork;
import dev.mark9.internal.launch.ForkFailed;
import dev.mark9.internal.launch.Jobs;
import dev.mark9.internal.launch.Launcher;
import dev.mark9.internal.launch.Workspace;
import dev.mark9.internal.model.Case;
import dev.mark9.internal.sampling.SamplingStrategies;
import dev.mark9.internal.settings.Options;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.worker.protocol.SampleRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a case for a moment under the agent that notes what it reads. */
final class BriefRun {
    private static final long TARGET_NANOS = 50_000_000;
    private static final int GROWTH = 4;
    private static final List<Path> SYSTEM =
            Stream.of("/proc", "/sys", "/dev").map(Path::of).toList();

    private final Settings settings;
    private final Workspace workspace;
    private final Launcher launcher;
    private final Path agent;

    BriefRun(Settings settings, Workspace workspace) throws IOException {
        this.settings = settings.with(Options.PRESET, "smoke")
                .without(Options.SHOW_COMMAND)
                .without(Options.JOBS);
        this.workspace = workspace;
        launcher =
                Launcher.of(this.settings, workspace).lanes().get(0).isolated().orElseThrow();
        agent = workspace.agentJar(AccessAgent.class);
    }

    /** What the case read; empty if it failed, or could not be watched. Any thread may call it. */
    Optional<Accesses> of(Case subject, ChangedFiles changed) {
        Path log = workspace.newFile(".accesses");
        Case watched = subject.with(
                List.of("-XX:TieredStopAtLevel=1", "-Xbootclasspath/a:" + agent, "-javaagent:" + agent + "=" + log),
                List.of());
        try {
            try (Fork fork = launcher.launch(watched, false, Console.SILENT)) {
                fork.start(Jobs.of(watched, 0));
                long nanos = fork.take(SamplingStrategies.smokeRequest(watched)).elapsedNanos();
                // A benchmark with fixtures for its rounds may stand only so many calls.
                boolean repeatable = SamplingStrategies.hasMethods(watched) && !watched.hasFixtures(Level.ROUND);
                for (int calls = GROWTH; repeatable && calls > 0 && nanos * GROWTH < TARGET_NANOS; calls *= GROWTH) {
                    nanos = fork.take(new SampleRequest(calls, 1, 0, 0, SampleRequest.Round.SAME, false, false))
                            .elapsedNanos();
                }
                fork.finish();
            }
            Path jdk = subject.side().java().toRealPath().resolveSibling("..").normalize();
            return Accesses.parse(
                    Files.readString(log),
                    ClassPath.expand(subject.side().classPath()),
                    changed::knows,
                    file -> workspace.holds(file)
                            || file.startsWith(jdk)
                            || SYSTEM.stream().anyMatch(file::startsWith));
        } catch (ForkFailed | IOException | InvalidPathException e) {
            return Optional.empty(); // the case is then measured, which reports any fault of its own
        }
    }
}
