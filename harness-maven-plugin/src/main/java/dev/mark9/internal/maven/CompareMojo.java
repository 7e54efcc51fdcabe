package dev.mark9.internal.maven;

import dev.mark9.internal.checkout.commands.BuildModule;
import dev.mark9.internal.commands.app.Commands;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.verdict.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** Compares the module with a baseline, fails the build on a regression, and writes target/mark9/comparison.json and comparison.html. */
@Mojo(
        name = "compare",
        defaultPhase = LifecyclePhase.VERIFY,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
@Execute(phase = LifecyclePhase.PROCESS_TEST_CLASSES)
public final class CompareMojo extends CompareOptions {

    /** git:REF, a result file, a jar, a folder of classes, a released version of this module, or group:artifact:version. */
    @Parameter(property = "mark9.baseline")
    private @Nullable String baseline;

    @javax.inject.Inject
    private RepositorySystem repositories;

    @Override
    Outcome perform(Settings settings, Planner.Source source, Function<Settings, Commands> commands) {
        String named = session.getUserProperties().getProperty("mark9.baseline", baseline);
        if (named == null || named.isBlank()) {
            throw new BadInput(
                    "Name what to compare with: -Dmark9.baseline=git:main, or in its place a result file, a jar, a version or group:artifact:version.");
        }
        String own = project.getGroupId() + ":" + project.getArtifactId() + ":";
        String coordinates = named.contains(":") ? named.strip() : own + named.strip();
        return module().compare(
                        named.strip(),
                        forMeasuring(settings, "comparison"),
                        new BuildModule.Tool(
                                maven(), likeThisBuild(), () -> release(coordinates), coordinates.startsWith(own)),
                        (whole, work) -> work.apply(commands.apply(whole)));
    }

    /** The builds of both commits get this build's profiles, properties, settings and repository. */
    private List<String> likeThisBuild() {
        org.apache.maven.execution.MavenExecutionRequest request = session.getRequest();
        List<String> arguments = new ArrayList<>(
                List.of("-Dmaven.repo.local=" + session.getLocalRepository().getBasedir()));
        request.getActiveProfiles().forEach(profile -> arguments.add("-P" + profile));
        request.getInactiveProfiles().forEach(profile -> arguments.add("-P!" + profile));
        session.getUserProperties().stringPropertyNames().stream()
                .filter(name -> !name.startsWith("mark9."))
                .sorted()
                .forEach(name -> arguments.add(
                        "-D" + name + "=" + session.getUserProperties().getProperty(name)));
        if (request.getUserSettingsFile() != null
                && request.getUserSettingsFile().isFile()) {
            Collections.addAll(arguments, "-s", request.getUserSettingsFile().getAbsolutePath());
        }
        if (request.getUserToolchainsFile() != null
                && request.getUserToolchainsFile().isFile()) {
            Collections.addAll(arguments, "-t", request.getUserToolchainsFile().getAbsolutePath());
        }
        if (session.isOffline()) {
            arguments.add("--offline");
        }
        return arguments;
    }

    private String maven() {
        String home = session.getSystemProperties().getProperty("maven.home");
        return home == null ? "mvn" : Path.of(home, "bin", "mvn").toString();
    }

    private List<Path> release(String coordinates) {
        return Releases.resolve(
                        coordinates,
                        repositories,
                        session.getRepositorySession(),
                        project.getRemoteProjectRepositories())
                .stream()
                .map(artifact -> artifact.getFile().toPath())
                .toList();
    }
}
