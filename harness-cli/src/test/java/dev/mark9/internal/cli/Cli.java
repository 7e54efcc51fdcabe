package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Runs the packaged jar as a user would, and compiles benchmarks for it. */
final class Cli {
    static final Path JAR = Path.of("target", "mark9.jar").toAbsolutePath();
    static final Path SAMPLES = Path.of("..", "harness-samples", "target", "benchmarks.jar")
            .toAbsolutePath()
            .normalize();
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final Pattern TYPE = Pattern.compile("(?:class|interface|enum) (\\w+)");

    final Path folder;
    final Map<String, String> environment = new HashMap<>();
    final List<String> jvmArgs = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    private int runs;

    Cli(Path folder) {
        this.folder = folder;
        environment.put("MARK9_LOCK_FILE", folder.resolve("lock").toString());
    }

    record Ended(int status, String out, String err) {
        Ended expect(int expected) {
            assertThat(status).as("the exit status, after:%n%s%n%s", out, err).isEqualTo(expected);
            return this;
        }

        JsonNode json() throws IOException {
            return new ObjectMapper().readTree(out);
        }

        /** The first result whose benchmark has this method. */
        JsonNode result(String method) throws IOException {
            for (JsonNode result : json().get("results")) {
                if (result.get("benchmark").asText().endsWith("." + method)) {
                    return result;
                }
            }
            throw new AssertionError("No result for " + method + " in " + out);
        }
    }

    record Started(Process process, Path out, Path err) {
        Ended await() throws Exception {
            if (!process.waitFor(5, TimeUnit.MINUTES)) {
                process.destroyForcibly();
                throw new AssertionError("It hung, after: " + Files.readString(err));
            }
            return new Ended(process.exitValue(), Files.readString(out), Files.readString(err));
        }
    }

    /** A jar that the build has copied for these tests. */
    static Path library(String name) {
        return Path.of("target", "test-libraries", name + ".jar").toAbsolutePath();
    }

    static String path(Object... entries) {
        return Arrays.stream(entries).map(Object::toString).collect(Collectors.joining(File.pathSeparator));
    }

    Ended run(Object... arguments) throws Exception {
        return start(arguments).await();
    }

    Started start(Object... arguments) throws IOException {
        return exec(Stream.of(List.of(JAVA), jvmArgs, List.of("-jar", JAR), List.of(arguments))
                .flatMap(List::stream)
                .toArray());
    }

    Started exec(Object... command) throws IOException {
        Path out = folder.resolve(++runs + ".out");
        Path err = folder.resolve(runs + ".err");
        ProcessBuilder builder = new ProcessBuilder(
                        Arrays.stream(command).map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        return new Started(builder.start(), out, err);
    }

    /** Compiles sources, which get Mark9's annotations imported, into a folder of that name. */
    Path compile(String name, String... sources) throws IOException {
        return compile(
                name,
                List.of("-proc:none", "-cp", JAR.toString()),
                Arrays.stream(sources)
                        .map(source -> source.replaceFirst(
                                "^(package [\\w.]+;)?", "$0 import dev.mark9.*; import java.util.*;"))
                        .toList());
    }

    Path compile(String name, List<String> options, List<String> sources) throws IOException {
        Path classes = Files.createDirectories(folder.resolve(name));
        List<String> arguments = new ArrayList<>(options);
        Collections.addAll(arguments, "-encoding", "UTF-8", "-d", classes.toString());
        for (String source : sources) {
            String type =
                    TYPE.matcher(source).results().findFirst().orElseThrow().group(1);
            arguments.add(
                    Files.writeString(Files.createTempDirectory(folder, "src").resolve(type + ".java"), source)
                            .toString());
        }
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status = javax.tools.ToolProvider.getSystemJavaCompiler()
                .run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status).as(messages.toString(Charset.defaultCharset())).isZero();
        return classes;
    }

    /** Skips a test that needs an absent tool, except in CI. */
    static void require(boolean present, String tool) {
        if (System.getenv("CI") != null) {
            assertThat(present).as(tool + " must be installed in CI").isTrue();
        }
        Assumptions.assumeTrue(present, tool + " is not installed");
    }
}
