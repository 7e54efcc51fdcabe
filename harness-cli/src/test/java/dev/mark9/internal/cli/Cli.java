package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.output.report.Screen;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Runs the packaged jar as a user would, and compiles benchmarks for it. */
final class Cli {
    static final Path JAR = Manual.ROOT.resolve("harness-cli/target/mark9.jar");
    static final Path SAMPLES = Manual.ROOT.resolve("harness-samples/target/benchmarks.jar");
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** A class data archive saves a third of the time that the command line takes to start. */
    static final List<String> QUICK_START = List.of(
            "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:SharedArchiveFile=" + JAR.resolveSibling("mark9.jsa"));

    private static final Pattern TYPE = Pattern.compile("(?:class|interface|enum) (\\w+)");

    final Path folder;
    final Map<String, String> environment = new HashMap<>();
    final List<String> jvmArgs = new ArrayList<>(QUICK_START);
    /** Where commands run. */
    Path directory;

    private int runs;

    Cli(Path folder) {
        this.folder = folder;
        directory = folder;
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
        /** Waits until its standard error has a match, and returns that. */
        String awaitError(String regex) throws Exception {
            return await(err, regex);
        }

        /** Likewise for either of its files. */
        String await(Path file, String regex) throws Exception {
            for (long start = System.nanoTime(); ; Thread.sleep(50)) {
                boolean hopeful = process.isAlive() && System.nanoTime() - start < TimeUnit.MINUTES.toNanos(2);
                String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
                Optional<String> found = find(regex, text);
                if (found.isPresent()) {
                    return found.get();
                } else if (!hopeful) {
                    process.destroyForcibly();
                    throw new AssertionError("No " + regex + " in: " + text);
                }
            }
        }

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
        return JAR.resolveSibling("test-libraries").resolve(name + ".jar");
    }

    /** The jar that one of the tests' own libraries is in. */
    static Path jarOf(Class<?> type) {
        return Path.of(java.net.URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    static String path(Object... entries) {
        return Arrays.stream(entries).map(Object::toString).collect(Collectors.joining(File.pathSeparator));
    }

    /** What starts the jar, for a script. */
    static String shellCommand() {
        return Shell.line(Stream.of(List.of(JAVA), QUICK_START, List.of("-jar", JAR.toString()))
                .flatMap(List::stream)
                .toList());
    }

    /** Runs a command in this JVM if it can, which saves a second. */
    Ended run(Object... arguments) throws Exception {
        String[] words = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
        if (needsOwnJvm(String.join(" ", words))) {
            return start(arguments).await();
        }
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = new Main(
                        new PrintWriter(out), new Terminal(new PrintWriter(err), false, Screen.PLAIN, System::nanoTime))
                .execute(words);
        return new Ended(status, out.toString(), err.toString());
    }

    /** It does if the test has given it a folder, variables or flags that this JVM lacks, or if it runs the user's code itself. */
    private boolean needsOwnJvm(String command) {
        return !directory.equals(Path.of("").toAbsolutePath())
                || !environment.isEmpty()
                || !jvmArgs.equals(QUICK_START)
                || find("^exec |--forks[= ]0", command).isPresent();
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
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("MARK9_LOCK_FILE", folder.resolve("lock").toString());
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

    static boolean onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(folder -> new File(folder, program).canExecute());
    }

    /** A JDK 25: this one, the one that JDK25_HOME names, or one that is installed beside this one. */
    static Path newerJdk() throws IOException {
        Path home = Path.of(System.getProperty("java.home"));
        try (Stream<Path> siblings = Files.list(home.getParent())) {
            Optional<Path> found = Stream.concat(
                            Stream.ofNullable(System.getenv("JDK25_HOME")).map(name -> Path.of(name)),
                            siblings.sorted())
                    .filter(folder ->
                            Files.isExecutable(folder.resolve("bin/javac")) && isRelease25(folder.resolve("release")))
                    .findFirst();
            require(found.isPresent(), "JDK 25");
            return found.orElseThrow();
        }
    }

    private static boolean isRelease25(Path release) {
        try {
            return Files.readString(release).contains("JAVA_VERSION=\"25");
        } catch (IOException e) {
            return false;
        }
    }

    static Optional<String> find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .findFirst();
    }

    /** Fails if a process goes on running. One that has ended has no command, even while nobody has reaped it. */
    static void awaitEnd(ProcessHandle process) {
        for (int tries = 0; process.isAlive() && process.info().command().isPresent(); tries++) {
            if (tries == 600) {
                process.destroyForcibly();
                throw new AssertionError("Still running: " + process.info());
            }
            LockSupport.parkNanos(50_000_000);
        }
    }
}
