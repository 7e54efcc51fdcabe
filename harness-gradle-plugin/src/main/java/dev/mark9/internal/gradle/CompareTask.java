package dev.mark9.internal.gradle;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.UntrackedTask;

/** Compares the project with a baseline, and fails the build on a regression. */
@UntrackedTask(because = "A measurement is never up to date")
public abstract class CompareTask extends CompareOptions {
    @Internal
    @org.gradle.api.tasks.options.Option(
            option = "baseline",
            description =
                    "git:REF, a result file, a jar, a folder of classes, a released version of this project, or group:artifact:version.")
    public abstract Property<String> getBaseline();

    /** If the baseline is a release, its jar and what that needs. */
    @Classpath
    public abstract ConfigurableFileCollection getRelease();

    final void connect(Project project, Mark9Options extension) {
        getBaseline().convention(extension.getBaseline().map(String::valueOf).orElse(""));
        getRelease().from((Callable<Object>)
                () -> release(project, getBaseline().get().strip()));
        getRelease().finalizeValueOnRead();
        buildLike(project);
    }

    private static Object release(Project project, String baseline) {
        if (!baseline.matches("(?!git:)[^/\\\\]+(?<!\\.json|\\.jar)")
                || new File(project.getProjectDir(), baseline).exists()) {
            return List.of();
        }
        String coordinates =
                baseline.contains(":") ? baseline : project.getGroup() + ":" + project.getName() + ":" + baseline;
        // Gradle 8 takes the project itself for any release of the same name, so the name is another while it looks.
        Object group = project.getGroup();
        project.setGroup(group + ".baseline");
        try {
            return project.getConfigurations()
                    .detachedConfiguration(project.getDependencies().create(coordinates))
                    .resolve();
        } finally {
            project.setGroup(group);
        }
    }

    @Override
    Map<String, Iterable<?>> request() {
        Map<String, Iterable<?>> request = super.request();
        request.putAll(Map.of("baseline", List.of(getBaseline().get()), "release", getRelease()));
        return request;
    }
}
