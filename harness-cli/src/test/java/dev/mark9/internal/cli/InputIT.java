package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputIT extends EndToEnd {
    private static final String CALLER =
            "class B { @Param(\"x\") String s; @Benchmark void m() throws Exception { System.out.println(\"saw \" + s + Class.forName(\"Lib\").getField(\"NAME\").get(null)); } }";

    private Path jar(String name, String manifest, Map<String, byte[]> entries) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Manifest parsed = new Manifest(new ByteArrayInputStream(
                ("Manifest-Version: 1.0\n" + manifest + "\n").getBytes(StandardCharsets.UTF_8)));
        try (JarOutputStream out = new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(file)), parsed)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return file;
    }

    private byte[] compiled(String type, String... sources) throws IOException {
        return Files.readAllBytes(cli.compile("scratch", sources).resolve(type + ".class"));
    }

    private byte[] library(String name) throws IOException {
        return compiled("Lib", "public class Lib { public static String NAME = \" " + name + "\"; }");
    }

    @Test
    void aLongClassPathWithWildcardsAndManifestsIsFollowed() throws Exception {
        for (int i = 0; i < 3000; i++) {
            jar("many libs/" + i + ".jar", i == 2999 ? "Class-Path: ../far%20away/lib.jar" : "", Map.of());
        }
        jar("far away/lib.jar", "", Map.of("Lib.class", library("far")));
        Path bench = jar("my bench.jar", "", Map.of("B.class", compiled("B", CALLER)));
        assertThat(cli.run("run", bench, "--cp", "many libs/*", SMOKE, "-p", "s=a\\, b,c d")
                        .expect(0)
                        .err())
                .contains("saw a, b far", "saw c d far");
    }

    @Test
    void pathsMayHaveLettersBeyondAscii() throws Exception {
        jar("plain.jar", "", Map.of("B.class", compiled("B", CALLER), "Lib.class", library("near")));
        cli.environment.put("LC_ALL", "C.UTF-8");
        // Through a script, since this JVM's own locale may not be able to name the file.
        Files.writeString(
                folder.resolve("run.sh"),
                "mkdir 'Größe 漢' && cp plain.jar 'Größe 漢/é.jar' && \"$@\" 'Größe 漢/é.jar' --json 'Größe 漢/ü.json' -p s=ß"
                        + " && test -s 'Größe 漢/ü.json'; status=$?; rm -r 'Größe 漢'; exit $status");
        assertThat(cli.exec("sh", "run.sh", Cli.JAVA, "-jar", Cli.JAR, "run", SMOKE)
                        .await()
                        .expect(0)
                        .err())
                .contains("saw ß near");
    }

    @Test
    void aSignedMultiReleaseJarOfManyEntriesRuns() throws Exception {
        Map<String, byte[]> entries = new HashMap<>(Map.of(
                "B.class", compiled("B", "class B { @Benchmark void old() {} }"),
                "META-INF/versions/17/B.class", compiled("B", CALLER),
                "Lib.class", library("signed"),
                "Stray.class", compiled("Stray", "class Stray extends Missing {} class Missing {}")));
        Path signed = jar("signed.jar", "Multi-Release: true", entries);
        Path tools = Path.of(System.getProperty("java.home"), "bin");
        cli.exec(
                        tools.resolve("keytool"),
                        "-genkeypair",
                        "-keystore",
                        "keys",
                        "-storepass",
                        "secret",
                        "-alias",
                        "a",
                        "-dname",
                        "CN=test",
                        "-keyalg",
                        "EC")
                .await()
                .expect(0);
        cli.exec(tools.resolve("jarsigner"), "-keystore", "keys", "-storepass", "secret", signed, "a")
                .await()
                .expect(0);
        IntStream.range(0, 70_000).forEach(i -> entries.put("data/" + i, new byte[0]));
        for (Path target : List.of(signed, jar("large.jar", "Multi-Release: true", entries))) {
            assertThat(cli.run("run", target, SMOKE, "--threads=1,2").expect(0).err())
                    .contains("saw x signed")
                    .doesNotContain("B.old");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"de", "tr"})
    void localesChangeNothing(String language) throws Exception {
        cli.jvmArgs.add("-Duser.language=" + language);
        assertThat(cli.run(
                                "run",
                                Cli.SAMPLES,
                                "--include=Lesson01Everyday.allocate",
                                "--preset=QUICK",
                                "--max-time",
                                "0.3 s",
                                "--precision",
                                "2 %",
                                "--forks=1",
                                "--mode=TIME",
                                "--jvm-arg=-Duser.language=" + language)
                        .expect(0)
                        .out())
                .contains("1,040 B", "imprecise");
    }

    @Test
    void badInputGetsOneMessageInASmallHeap() throws Exception {
        String values = IntStream.range(0, 100).mapToObj(i -> "\"" + i + "\"").collect(Collectors.joining(","));
        cli.compile(
                "classes",
                "class B { @Benchmark void fine() {} static class Vast { @Param({" + values
                        + "}) int a, b, c, d, e; @Benchmark void vast() {} } }");
        Files.write(folder.resolve("cut.jar"), Arrays.copyOf(Files.readAllBytes(Cli.SAMPLES), 2000));
        Files.writeString(folder.resolve("deep.json"), "[".repeat(1_000_000));
        try (RandomAccessFile huge =
                new RandomAccessFile(folder.resolve("huge.json").toFile(), "rw")) {
            huge.setLength(600L << 20);
        }
        cli.jvmArgs.add("-Xmx256m");
        Map<String, String> expected = Map.of(
                "run cut.jar", "corrupt",
                "run classes", "the limit is 100,000",
                "run classes --include=fnie", "No benchmark matches",
                "run classes --include=(", "not a regular expression",
                "run classes --include=fine -p size=1", "parameter 'size'",
                "run classes --include=fine --jvm=classes", "neither a java executable",
                "run classes --include=fine --jvm-arg=-XX:+Nonsense", "Nonsense",
                "run classes --include=fine --resume", "needs the --json",
                "report deep.json", "nests deeper",
                "report huge.json", "not valid JSON");
        for (Map.Entry<String, String> bad : expected.entrySet()) {
            assertThat(cli.run((Object[]) bad.getKey().split(" ", -1)).expect(2).err())
                    .containsOnlyOnce("mark9: ")
                    .contains(bad.getValue())
                    .doesNotContain("\tat ");
        }
    }
}
