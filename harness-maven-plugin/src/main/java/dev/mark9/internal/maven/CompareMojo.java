package dev.mark9.internal.maven;

import dev.mark9.internal.checkout.commands.BuildModule;
import dev.mark9.internal.commands.app.Commands;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.plan.Planner;
import dev.mark9.internal.judge.verdict.Outcome;
import java.nio.file.Path;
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
