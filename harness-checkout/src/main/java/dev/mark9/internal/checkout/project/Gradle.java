package dev.mark9.internal.checkout.project;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compiles the wanted source sets through an init script. It leaves no daemon, which would go on working beside the forks.
 *
 * @param installed the command for a project that has no wrapper
 */
record Gradle(String installed, List<String> arguments) implements BuildTool {
    private static final String SCRIPT = "mark9.init.gradle";
    private static final List<String> SETTINGS = List.of("settings.gradle", "settings.gradle.kts");

    @Override
    public boolean isModule(Path folder) {
        return Stream.of("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
                .anyMatch(name -> Files.isRegularFile(folder.resolve(name)));
    }

    /** A subproject needs no build file of its own, since the root may configure it. */
    @Override
    public String moduleOf(Path project, String source) {
        String withFile = BuildTool.super.moduleOf(project, source);
        return Stream.iterate(
                        project.resolve(source).getParent(),
                        folder -> folder != null && !folder.equals(project.resolve(withFile)),
                        Path::getParent)
                .filter(folder ->
                        Files.isDirectory(folder.resolve("src/main")) || Files.isDirectory(folder.resolve("src/test")))
                .filter(folder -> includes(project, folder.getFileName().toString()))
                .map(folder -> project.relativize(folder).toString().replace(File.separatorChar, '/'))
                .findFirst()
                .orElse(withFile);
    }

    /** Whether the settings name a folder, or include projects that they do not name. */
    private static boolean includes(Path project, String folder) {
        try {
            for (String name : SETTINGS) {
                if (Files.exists(project.resolve(name))
                        && Pattern.compile(Pattern.quote(folder) + "|\\binclude[ (]+[^'\" (]|\\$")
                                .matcher(Files.readString(project.resolve(name), StandardCharsets.ISO_8859_1))
                                .find()) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw Builds.cannotWork(e);
        }
    }

    @Override
    public void build(Path project, Request request, BuildRunner runner) throws IOException {
        try (InputStream in = Objects.requireNonNull(Gradle.class.getResourceAsStream(SCRIPT))) {
            Files.copy(in, project.resolve(SCRIPT));
        }
        Files.write(
                project.resolve("mark9-wanted.txt"),
                Stream.concat(request.modules().stream(), request.sources().stream())
                        .map(name -> project.resolve(name).toString())
                        .toList());
        // Without a settings file Gradle would look for one in the folders above the copy.
        if (SETTINGS.stream().noneMatch(name -> Files.exists(project.resolve(name)))) {
            Files.createFile(project.resolve("settings.gradle"));
        }
        run(List.of("-Pmark9.tests=" + request.ofTests(), "mark9ClassPaths"), runner);
    }

    @Override
    public List<Path> fetch(List<String> coordinates, String module, Path project, Path scratch, BuildRunner runner)
            throws IOException {
        Path file = scratch.resolve("jars.txt");
        run(
                List.of(
                        "-Pmark9.fetch=" + String.join(",", coordinates),
                        "-Pmark9.module=" + project.resolve(module),
                        "-Pmark9.fetched=" + file,
                        "mark9Fetch"),
                runner);
        return Files.readAllLines(file).stream().map(Path::of).toList();
    }

    private void run(List<String> task, BuildRunner runner) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "--no-daemon",
                "--console=plain",
                "--init-script",
                SCRIPT,
                "-Dorg.gradle.configuration-cache=false",
                "-Dorg.gradle.unsafe.isolated-projects=false",
                "-Dorg.gradle.isolated-projects=false",
                "-Dorg.gradle.configureondemand=false",
                "-Pkotlin.compiler.execution.strategy=in-process"));
        command.addAll(arguments);
        command.addAll(task);
        runner.runTool("gradlew", installed, command);
    }
}
