package dev.mark9.internal.maven;

import dev.mark9.internal.app.Commands;
import dev.mark9.internal.discovery.ClassPath;
import dev.mark9.internal.plan.Planner;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Settings;
import dev.mark9.internal.verdict.Outcome;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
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
    /** A result file, a jar, a folder of classes, a released version of this module, or group:artifact:version. */
    @Parameter(property = "mark9.baseline")
    private @Nullable String baseline;

    @javax.inject.Inject
    private RepositorySystem repositories;

    @Override
    Outcome perform(Settings settings, Planner.Source source, Function<Settings, Commands> commands) {
        String named = session.getUserProperties().getProperty("mark9.baseline", baseline);
        if (named == null || named.isBlank()) {
            throw new BadInput(
                    "Name what to compare with: -Dmark9.baseline= a result file, a jar, a version or group:artifact:version.");
        }
        return commands.apply(forMeasuring(settings, "comparison")).compare(older(named.strip(), source), source);
    }

    private Planner.Source older(String named, Planner.Source current) {
        File file = new File(new Configuration(project, session).resolve(named));
        if (file.exists()) {
            Planner.Source stored = new Planner.Source(List.of(file.toPath()), List.of());
            return Commands.isResult(stored)
                    ? stored
                    : withCurrentBenchmarks(file.toPath(), current.libraries(), false);
        } else if (named.matches(".*([/\\\\].*|\\.json|\\.jar)")) {
            throw new BadInput("The baseline " + file + " does not exist.");
        }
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
        return withCurrentBenchmarks(release.get(0).getFile().toPath(), libraries, coordinates.startsWith(own));
    }

    /**
     * A release holds no test classes, so today's benchmarks run against it. An older build of this module takes the
     * place of its main classes, and an older library only comes before today's.
     */
    private Planner.Source withCurrentBenchmarks(Path older, List<Path> libraries, boolean ownRelease) {
        Path main = Path.of(project.getBuild().getOutputDirectory());
        Set<String> names = ClassPath.classFiles(older);
        boolean replacesMain = ownRelease || names.stream().anyMatch(name -> Files.exists(main.resolve(name)));
        boolean isOnClassPath = replacesMain
                || libraries(artifact -> true).stream()
                        .anyMatch(library -> !Collections.disjoint(names, ClassPath.classFiles(library)))
                || classFolders().stream()
                        .anyMatch(folder -> !Collections.disjoint(names, ClassPath.classFiles(folder)));
        if (!isOnClassPath) {
            throw new BadInput("The baseline " + older
                    + " shares no class with this module or its dependencies, so both sides would run the same code.");
        }
        return new Planner.Source(
                Stream.concat(
                                Stream.of(older),
                                classFolders().stream().filter(folder -> !(replacesMain && folder.equals(main))))
                        .toList(),
                libraries);
    }
}
