package dev.mark9.internal.maven;

import dev.mark9.internal.checkout.commands.BuildModule;
import dev.mark9.internal.checkout.commands.CheckoutCommands;
import dev.mark9.internal.commands.app.Commands;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Options;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.verdict.Outcome;
import dev.mark9.internal.output.store.ThresholdsFile;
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
import org.eclipse.aether.artifact.Artifact;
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
        Path module = project.getBasedir().toPath();
        Settings whole = ThresholdsFile.addTo(forMeasuring(settings, "comparison"), module);
        if (named.strip().startsWith(BuildModule.GIT)) {
            return new CheckoutCommands(commands.apply(
                            likeThisBuild(whole.with(Options.BASE, named.strip().substring(BuildModule.GIT.length())))))
                    .compare(module, maven());
        }
        return commands.apply(whole)
                .compare(module().stored(named.strip()).orElseGet(() -> release(named.strip())), source);
    }

    /** The builds of both commits get this build's profiles, properties, settings and repository. */
    private Settings likeThisBuild(Settings given) {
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
        Settings settings = given;
        for (String argument : given.has(Options.BUILD_COMMAND) ? List.<String>of() : arguments) {
            settings = settings.with(Options.BUILD_ARG, argument);
        }
        return settings;
    }

    private String maven() {
        String home = session.getSystemProperties().getProperty("maven.home");
        return home == null ? "mvn" : Path.of(home, "bin", "mvn").toString();
    }

    private Planner.Source release(String named) {
        String own = project.getGroupId() + ":" + project.getArtifactId() + ":";
        String coordinates = named.contains(":") ? named : own + named;
        List<Artifact> release = Releases.resolve(
                coordinates, repositories, session.getRepositorySession(), project.getRemoteProjectRepositories());
        List<Path> libraries = new ArrayList<>();
        release.stream()
                .skip(1)
                .forEach(artifact -> libraries.add(artifact.getFile().toPath()));
        libraries.addAll(libraries(now -> release.stream()
                .noneMatch(then -> then.getGroupId().equals(now.getGroupId())
                        && then.getArtifactId().equals(now.getArtifactId()))));
        return module().withTodaysBenchmarks(release.get(0).getFile().toPath(), libraries, coordinates.startsWith(own));
    }
}
