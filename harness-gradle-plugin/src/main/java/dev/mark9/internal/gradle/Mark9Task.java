package dev.mark9.internal.gradle;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.gradle.StartParameter;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.jvm.toolchain.JavaLauncher;
import org.gradle.process.ExecOperations;

/** What the tasks share: they write a request for the command line's {@code GradleMain}, run that, and read its answer. */
@UntrackedTask(because = "A measurement is never up to date")
@SuppressWarnings("JavaxInjectOnAbstractMethod") // that is how Gradle gives a task its services
public abstract class Mark9Task extends DefaultTask {
    private final List<String> typed = new ArrayList<>();

    /** The folders to look for benchmarks in. */
    @Classpath
    public abstract ConfigurableFileCollection getTargets();

    @Classpath
    public abstract ConfigurableFileCollection getLibraries();

    @Classpath
    public abstract ConfigurableFileCollection getMain();

    /** The extension's values, as arguments. */
    @Internal
    public abstract ListProperty<String> getConfigured();

    @Internal
    public abstract ListProperty<String> getJmhArguments();

    @Internal
    public abstract MapProperty<String, String> getEnvironment();

    @Internal
    public abstract Property<JavaLauncher> getLauncher();

    /** Used for the builds that Mark9 makes of copies of the project. */
    @Internal
    public abstract ListProperty<String> getBuildArguments();

    @Internal
    public abstract Property<String> getGradleCommand();

    /** How many projects this build runs the task in. */
    @Internal
    public abstract Property<Long> getProjects();

    @Internal
    public abstract Property<BiFunction<String, String, List<String>>> getTally();

    @Inject
    protected abstract ExecOperations getExecOperations();

    @Inject
    protected abstract ProjectLayout getLayout();

    abstract String command();

    /** The extension's properties that this task takes, by their flags. */
    abstract Map<String, Provider<?>> properties(Mark9Options extension);

    /** Takes an option from Gradle's command line. */
    final void take(String flag, Object value) {
        typed.addAll(arguments(flag, value));
    }

    final List<String> arguments(Mark9Options extension) {
        return properties(extension).entrySet().stream()
                .filter(each -> each.getValue().isPresent())
                .flatMap(each -> arguments(each.getKey(), each.getValue().get()).stream())
                .toList();
    }

    private static List<String> arguments(String flag, Object value) {
        return (value instanceof Collection<?> values ? values.stream() : Stream.of(value))
                .map(each -> flag + "=" + each)
                .toList();
    }

    /** The entries of the request, by their keys. */
    Map<String, Iterable<?>> request() {
        JavaLauncher launcher = getLauncher().get();
        return new HashMap<>(Map.ofEntries(
                Map.entry("command", List.of(command())),
                Map.entry(
                        "results",
                        List.of(getLayout().getBuildDirectory().dir("mark9").get())),
                Map.entry("target", getTargets()),
                Map.entry("library", getLibraries().minus(getTargets())),
                Map.entry("main", getMain()),
                Map.entry("jmh", getJmhArguments().get()),
                Map.entry("extension", getConfigured().get()),
                Map.entry("option", typed),
                Map.entry("buildArg", getBuildArguments().get()),
                Map.entry("gradle", List.of(getGradleCommand().getOrElse("gradle"))),
                Map.entry("toolchain", List.of(launcher.getExecutablePath())),
                Map.entry(
                        "toolchainVersion",
                        List.of(launcher.getMetadata().getLanguageVersion().asInt())),
                Map.entry("projects", List.of(getProjects().getOrElse(1L)))));
    }

    @TaskAction
    public void perform() throws IOException {
        Path folder = getTemporaryDir().toPath();
        Path jar = folder.resolve("mark9.jar");
        try (InputStream in = Objects.requireNonNull(Mark9Task.class.getResourceAsStream("harness-cli.jar"))) {
            Files.copy(in, jar, StandardCopyOption.REPLACE_EXISTING);
        }
        StringBuilder entries = new StringBuilder();
        request()
                .forEach((key, values) -> values.forEach(
                        value -> entries.append(key).append('=').append(value).append('\0')));
        Path request = Files.writeString(folder.resolve("request"), entries);
        Path answer = Files.writeString(folder.resolve("answer"), "");
        int status = getExecOperations()
                .javaexec(spec -> {
                    spec.classpath(jar)
                            .jvmArgs("-XX:TieredStopAtLevel=1")
                            .environment(getEnvironment().get())
                            .workingDir(getLayout().getProjectDirectory());
                    spec.getMainClass().set("dev.mark9.internal.cli.GradleMain");
                    spec.args(request, answer).setIgnoreExitValue(true);
                })
                .getExitValue();
        List<String> lines = Files.readAllLines(answer);
        if (status != 0) {
            throw new GradleException(
                    lines.size() > 1
                            ? String.join("\n", lines.subList(1, lines.size()))
                            : "Mark9 ended with exit status " + status + ".");
        }
        conclude(lines.get(0));
    }

    /** The last project to get here fails the build if nothing was found in any, since a gate would pass unseen. */
    private void conclude(String found) {
        List<String> all = getTally().get().apply(getName(), found);
        if (all.size() >= getProjects().getOrElse(1L) && !all.contains("BENCHMARKS")) {
            throw new GradleException(
                    all.contains("NO_MATCH")
                            ? "No benchmark in any project passes the filters. 'gradle mark9List' without them shows those that there are."
                            : "No benchmarks were found. Put methods with JMH's or Mark9's @Benchmark in src/jmh, src/test or src/main. With --tests, mark9Compare measures unit tests instead.");
        } else if (!found.equals("BENCHMARKS")) {
            getLogger().lifecycle("No benchmarks to run in this project.");
        }
    }

    /** Has the builds that Mark9 makes use this one's Gradle and options. */
    final void buildLike(Project project) {
        getBuildArguments().set(likeThisBuild(project.getGradle().getStartParameter()));
        File home = project.getGradle().getGradleHomeDir();
        getGradleCommand().set(home == null ? "gradle" : new File(home, "bin/gradle").toString());
    }

    /** This build's properties, init scripts and caches. */
    private static List<String> likeThisBuild(StartParameter start) {
        List<String> arguments = new ArrayList<>(List.of("--gradle-user-home=" + start.getGradleUserHomeDir()));
        new TreeMap<>(start.getProjectProperties()).forEach((name, value) -> arguments.add("-P" + name + "=" + value));
        // The client adds the locale's properties by itself.
        new TreeMap<>(start.getSystemPropertiesArgs()).forEach((name, value) -> {
            if (!name.matches(
                    "user\\..*|file\\.encoding|org\\.gradle\\.(configuration-cache|unsafe|configureondemand).*")) {
                arguments.add("-D" + name + "=" + value);
            }
        });
        start.getInitScripts().forEach(script -> arguments.add("--init-script=" + script));
        if (start.isOffline()) {
            arguments.add("--offline");
        }
        return arguments;
    }
}
