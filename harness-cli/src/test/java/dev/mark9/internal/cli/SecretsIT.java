package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SecretsIT extends EndToEnd {
    private static final String SECRET = "Zq81-made-up";

    @Test
    void noReportFileOrMessageHasAPasswordAndTheCacheIsPrivate() throws Exception {
        Repository repository = new Repository(cli);
        String options = repository.withScript();
        repository.commit("First");
        repository.write(Repository.LIBRARY, """
                package p;
                public class Lib {
                    public static void work() { System.out.println(System.getProperty("pw")); throw new IllegalStateException("no login with " + System.getProperty("pw")); }
                }""");
        List<Path> files =
                Stream.of("r.json", "r.md", "r.html").map(folder::resolve).toList();

        Cli.Ended ended = cli.run(
                        "compare",
                        "--base=main",
                        options,
                        "--jvm-arg=-Dpw=" + SECRET,
                        "--forks=1",
                        BRIEF,
                        "--json",
                        files.get(0),
                        "--format=markdown",
                        "--output",
                        files.get(1),
                        "--html",
                        files.get(2))
                .expect(3);

        assertThat(ended.out() + ended.err())
                .contains("no login with ***", "-Dpw=***")
                .doesNotContain(SECRET);
        for (Path file : files) {
            assertThat(file).content(StandardCharsets.UTF_8).doesNotContain(SECRET);
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("cache/mark9"))))
                .isEqualTo("rwx------");
        assertThat(cli.run("compare", "--base=main", options, "--jvm-arg=-Dpw=***1a2b")
                        .expect(2)
                        .err())
                .contains("copied from a report");
    }
}
