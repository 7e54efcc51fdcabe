package dev.mark9.internal.gradle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A copy of a sample project, and a real Gradle that finds the packaged plugin in a local repository. */
final class SampleBuild {
    private static final String VERSION = System.getProperty("mark9.version");
    private static final Path HOME = Path.of("target/gradle-home").toAbsolutePath();

    private static final Set<String> STARTED = ConcurrentHashMap.newKeySet();

    final Path root;
    private final Path folder;
    private final String gradle;

    /** Gradle 8 is the one that GRADLE8_HOME names, and any other is the one on the PATH. */
    SampleBuild(Path folder, String name, int major) throws IOException {
        this.folder = folder;
        Optional<String> found = (major == 8
                        ? Stream.ofNullable(System.getenv("GRADLE8_HOME")).map(home -> home + "/bin")
                        : Stream.of(System.getenv("PATH").split(File.pathSeparator, -1)))
                .map(bin -> new File(bin, "gradle"))
                .filter(File::canExecute)
                .map(File::toString)
                .findFirst();
        require(found.isPresent(), "Gradle " + major);
        gradle = found.orElseThrow();
        STARTED.add(gradle);
        root = folder.resolve("my " + name);
        Path sample = Path.of("src/it", name);
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = root.resolve(sample.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.writeString(copy, Files.readString(file).replace("@version@", VERSION));
            }
        }
        install("harness-parent", "../pom.xml", ".pom");
        install("dev.mark9.gradle.plugin", "marker/pom.xml", ".pom");
        install("harness-gradle-plugin", "pom.xml", ".pom");
        install("harness-gradle-plugin", "target/harness-gradle-plugin-" + VERSION + ".jar", ".jar");
    }

    /** Skips a test that needs an absent tool, except in CI. */
    static void require(boolean present, String tool) {
        assertThat(present || System.getenv("CI") == null)
                .as(tool + " must be installed in CI")
                .isTrue();
        Assumptions.assumeTrue(present, tool + " is not installed");
    }

    private void install(String artifact, String file, String ending) throws IOException {
        Path place = Files.createDirectories(folder.resolve("repository/dev/mark9/" + artifact + "/" + VERSION));
        Files.copy(Path.of(file), place.resolve(artifact + "-" + VERSION + ending));
    }

    /** Runs Gradle, and returns all that it printed. */
    String gradle(int status, String arguments) throws IOException {
        return run(
                status,
                Stream.concat(
                                Stream.of(
                                        gradle,
                                        "-g",
                                        HOME.toString(),
                                        "-Dmaven.repo.local=" + folder.resolve("repository"),
                                        "--warning-mode=all"),
                                Stream.of(arguments.split(" ", -1)))
                        .toArray(String[]::new));
    }

    String run(int status, String... command) throws IOException {
        Path log = Files.createTempFile(folder, "command", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of(
                        "GRADLE_OPTS",
                        "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "MARK9_LOCK_FILE",
                        folder.resolve("lock").toString(),
                        "XDG_CACHE_HOME",
                        folder.resolve("cache").toString(),
                        "GIT_CONFIG_GLOBAL",
                        "/dev/null"));
        int actual =
                builder.start().onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
        assertThat(actual).as(Files.readString(log)).isEqualTo(status);
        return Files.readString(log);
    }

    /** The daemons of this Gradle home are all the tests' own. */
    static void stopDaemons() throws IOException {
        for (String gradle : STARTED) {
            ProcessBuilder stop = new ProcessBuilder(gradle, "-g", HOME.toString(), "--stop")
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD);
            stop.environment().put("JAVA_HOME", System.getProperty("java.home"));
            stop.start().onExit().join();
        }
    }
}
