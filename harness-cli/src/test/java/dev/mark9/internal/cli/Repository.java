package dev.mark9.internal.cli;

import dev.mark9.internal.output.store.CacheFolder;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A git checkout for a test, in a folder of its own, and the command line as it is run there. */
final class Repository {
    static final String LIBRARY = "lib/src/main/java/p/Lib.java";
    static final String BENCHMARK = """
            package p;
            import org.openjdk.jmh.annotations.*;
            public class Bench {
                @Benchmark public void work() throws Exception { Lib.work(); }
                @Benchmark public int other() { return Other.get(); }
            }""";

    final Path root;
    final Cli cli;

    Repository(Cli cli) throws Exception {
        Cli.require(Cli.onPath("git"), "git");
        this.cli = cli;
        root = Files.createDirectory(cli.folder.resolve("my project"));
        cli.directory = root;
        shareCountingJdks(Files.createDirectories(cli.folder.resolve("cache/mark9")));
        cli.environment.putAll(Map.of(
                "XDG_CACHE_HOME",
                cli.folder.resolve("cache").toString(),
                "JAVA_HOME",
                System.getProperty("java.home"),
                "GIT_CONFIG_GLOBAL",
                "/dev/null"));
        Stream.of("AUTHOR", "COMMITTER")
                .forEach(role -> cli.environment.putAll(
                        Map.of("GIT_" + role + "_NAME", "t", "GIT_" + role + "_EMAIL", "t@example.com")));
        git("init", "-q", "-b", "main");
        sleepFor(1);
        write(
                "lib/src/main/java/p/Other.java",
                "package p; public class Other { public static int get() { return 1; } }");
    }

    /** Each test has a cache of its own for builds, but need not instrument the JDK again. */
    private static void shareCountingJdks(Path cache) throws IOException {
        try (DirectoryStream<Path> jdks =
                Files.newDirectoryStream(Files.createDirectories(CacheFolder.path()), "counting-*")) {
            for (Path jdk : jdks) {
                Files.createSymbolicLink(cache.resolve(jdk.getFileName()), jdk);
            }
        }
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }

    void sleepFor(int millis) throws IOException {
        write(
                LIBRARY,
                "package p; public class Lib { public static void work() throws Exception { Thread.sleep(" + millis
                        + "); } }");
    }

    String git(String... arguments) throws Exception {
        return cli.exec(Stream.concat(Stream.of("git"), Stream.of(arguments)).toArray())
                .await()
                .expect(0)
                .out()
                .strip();
    }

    /** Commits everything, and returns the commit. */
    String commit(String message) throws Exception {
        git("add", "-A");
        git("commit", "-q", "--allow-empty", "-m", message);
        return git("rev-parse", "HEAD");
    }

    /** Adds the benchmarks and a script that builds all with javac, and returns the file of the options for that. */
    String withScript() throws IOException {
        write("lib/src/main/java/p/Bench.java", BENCHMARK);
        write(
                "build.sh",
                "\"$JAVA_HOME/bin/javac\" -J-XX:TieredStopAtLevel=1 -proc:none -cp \"$1\" -d out lib/src/main/java/p/*.java");
        return "@"
                + Files.writeString(
                        cli.folder.resolve("options"),
                        "--build-command 'sh build.sh %1$s' --build-output out --cp %1$s"
                                .formatted(Cli.library("jmh-core")));
    }

    /** Every file, git's own too, with its time and content. */
    Map<Path, String> fingerprint() throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(file, Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return files;
    }
}
