package dev.mark9.internal.gradle;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.gradle.api.NamedDomainObjectCollection;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.ConfigurationContainer;
import org.gradle.api.artifacts.FileCollectionDependency;
import org.gradle.api.plugins.JavaPluginExtension;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.jvm.toolchain.JavaLauncher;
import org.gradle.jvm.toolchain.JavaToolchainService;

/** Where a project's benchmarks are: in src/jmh, and in its test and main sources. */
record BenchmarkSources(Project project) {
    private static final String JMH = "jmh";
    private static final String JMH_CORE = "org.openjdk.jmh:jmh-core:1.37";

    private SourceSet sourceSet(String name) {
        return project.getExtensions().getByType(SourceSetContainer.class).maybeCreate(name);
    }

    /** me.champeau.jmh takes a source set of that name as it finds it, so either plugin may come first. */
    void addJmhSourceSet() {
        SourceSet jmh = sourceSet(JMH);
        SourceSet main = sourceSet(SourceSet.MAIN_SOURCE_SET_NAME);
        jmh.setCompileClasspath(jmh.getCompileClasspath().plus(main.getOutput()));
        jmh.setRuntimeClasspath(jmh.getRuntimeClasspath().plus(main.getOutput()));
        ConfigurationContainer configurations = project.getConfigurations();
        Stream.<Function<SourceSet, String>>of(
                        SourceSet::getImplementationConfigurationName,
                        SourceSet::getCompileOnlyConfigurationName,
                        SourceSet::getRuntimeOnlyConfigurationName)
                .forEach(name -> configurations
                        .getByName(name.apply(jmh))
                        .extendsFrom(configurations.getByName(name.apply(main))));
        Configuration implementation = configurations.getByName(jmh.getImplementationConfigurationName());
        implementation.withDependencies(dependencies -> {
            if (JmhPlugin.of(project).isEmpty()
                    && hasJmhSources()
                    && !mayHaveJmh(configurations.getByName(jmh.getCompileClasspathConfigurationName()))) {
                dependencies.add(project.getDependencies().create(JMH_CORE));
            }
        });
        project.getPluginManager().withPlugin("org.jetbrains.kotlin.jvm", plugin -> seeKotlinInternals());
    }

    private boolean hasJmhSources() {
        return project.file("src/jmh").exists()
                || sourceSet(JMH).getAllSource().getSrcDirs().stream().anyMatch(File::exists);
    }

    private static boolean mayHaveJmh(Configuration configuration) {
        return configuration.getHierarchy().stream()
                .flatMap(each -> each.getDependencies().stream())
                .anyMatch(dependency -> "org.openjdk.jmh".equals(dependency.getGroup())
                        || "dev.mark9".equals(dependency.getGroup())
                        || isJarOfHarness(dependency));
    }

    /** Files that a task makes are not JMH, and may not be looked at yet. */
    private static boolean isJarOfHarness(org.gradle.api.artifacts.Dependency dependency) {
        return dependency instanceof FileCollectionDependency files
                && files.getFiles().getBuildDependencies().getDependencies(null).isEmpty()
                && files.getFiles().getFiles().stream()
                        .anyMatch(file -> file.getName().matches("(?i).*(jmh|mark9|harness-core).*\\.jar"));
    }

    private void seeKotlinInternals() {
        NamedDomainObjectCollection<?> compilations = (NamedDomainObjectCollection<?>) InvokerHelper.getProperty(
                InvokerHelper.getProperty(project.getExtensions().getByName("kotlin"), "target"), "compilations");
        InvokerHelper.invokeMethod(
                compilations.getByName(JMH), "associateWith", compilations.getByName(SourceSet.MAIN_SOURCE_SET_NAME));
    }

    /** Those in use, with the ones that may use the others first. */
    private List<SourceSet> sourceSets() {
        boolean tests = JmhPlugin.of(project).map(JmhPlugin::includesTests).orElse(true);
        return Stream.of(JMH, SourceSet.TEST_SOURCE_SET_NAME, SourceSet.MAIN_SOURCE_SET_NAME)
                .filter(name -> tests || !name.equals(SourceSet.TEST_SOURCE_SET_NAME))
                .map(this::sourceSet)
                .toList();
    }

    /** Nothing is looked at until the build script has run. */
    void giveTo(Mark9Task task) {
        task.getTargets().from((Callable<List<?>>)
                () -> sourceSets().stream().map(SourceSet::getOutput).toList());
        task.getLibraries().from((Callable<List<?>>)
                () -> sourceSets().stream().map(SourceSet::getRuntimeClasspath).toList());
        task.getMain().from(sourceSet(SourceSet.MAIN_SOURCE_SET_NAME).getOutput());
        task.getJmhArguments()
                .set(project.provider(
                        () -> JmhPlugin.of(project).map(JmhPlugin::arguments).orElse(List.of())));
        task.getEnvironment()
                .set(project.provider(
                        () -> JmhPlugin.of(project).map(JmhPlugin::environment).orElse(Map.of())));
        Provider<JavaLauncher> toolchain = project.getExtensions()
                .getByType(JavaToolchainService.class)
                .launcherFor(project.getExtensions()
                        .getByType(JavaPluginExtension.class)
                        .getToolchain());
        task.getLauncher()
                .set(project.provider(() ->
                                JmhPlugin.of(project).map(JmhPlugin::launcher).orElse(toolchain))
                        .flatMap(launcher -> launcher));
    }
}
