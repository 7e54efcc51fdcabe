package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The commands that someone who is editing a checkout runs in it. */
class CheckoutIT extends EndToEnd {
    private static final String LIBRARY = """
            package p;
            public class Lib {
                public static void work() throws Exception {
                    for (int i = 0; i < %s; i++) Other.get();
                }
            }""";

    private Repository repository;
    private String options;

    @BeforeEach
    void makeRepository() throws Exception {
        repository = new Repository(cli);
        options = repository.withScript();
        loop("100");
        repository.commit("First");
    }

    private void loop(String times) throws IOException {
        repository.write(Repository.LIBRARY, LIBRARY.formatted(times));
    }

    @Test
    void withNoOperandTheCheckoutIsUsedAndNoTreeIsBuiltTwice() throws Exception {
        assertThat(cli.run("list", options).expect(0).out()).isEqualTo("p.Bench.other\np.Bench.work\n");
        assertThat(cli.run("compare", options).expect(2).err()).contains("no uncommitted changes");
        loop("200");
        Map<Path, String> before = repository.fingerprint();

        Cli.Ended edited =
                cli.run("compare", "--work-only", "--include=work", options).expect(1);

        assertThat(edited.out()).contains("Lib.java:4 in work", "for (int i = 0; i < 200; i++) Other.get();");
        assertThat(edited.err()).doesNotContain("Building");
        assertThat(repository.fingerprint()).isEqualTo(before);
        repository.commit("Second");
        repository.write("notes", "Any other change is left to the build.");
        assertThat(cli.run("compare", "--work-only", "--include=work", options)
                        .expect(0)
                        .err())
                .containsOnlyOnce("Building");
    }

    private static void awaitOutput(Cli.Started watch, String text) throws Exception {
        watch.await(watch.out(), Pattern.quote(text));
    }

    @Test
    void watchMeasuresEachSaveWaitsOutAnErrorAndLeavesNothingRunning() throws Exception {
        Cli.Started watch = cli.start("watch", "--include=work", "--forks=1", BRIEF, options);
        try {
            awaitOutput(watch, "Watching 1 case");
            loop("50");
            awaitOutput(watch, "To get attempt 1 back");
            loop("(");
            awaitOutput(watch, "Lib.java:4: illegal start of expression\nWaiting for the next save.");
            loop("Other.get() * Long.MAX_VALUE");
            awaitOutput(watch, "Attempt 3");
            loop("25");
            watch.await(watch.out(), "Bench.work: work -7\\d%, and -\\d\\d% against attempt 1");
            List<ProcessHandle> started = watch.process().descendants().toList();
            watch.process().destroy();
            started.forEach(Cli::awaitEnd);
        } finally {
            watch.process().destroy();
        }

        String out = watch.await().out();
        assertThat(out).contains("Attempt 1: Lib.java\n  Bench.work: work -50%", "after 1 pair");
        cli.exec("sh", "-ec", Cli.find("git stash.*", out).orElseThrow())
                .await()
                .expect(0);
        assertThat(repository.root.resolve(Repository.LIBRARY)).hasContent(LIBRARY.formatted("50"));
    }

    @Test
    void anUndecidedComparisonGoesOnFromItsPairs() throws Exception {
        // No measurement is exact enough for a threshold of 0.
        Path classes = cli.compile("classes", "class B { int n; @Benchmark int m() { return ++n; } }");
        List<Object> command = List.of(
                "compare",
                classes,
                classes,
                "--threshold=0%",
                "--confidence=99.999%",
                "--max-time=100ms",
                NO_GATE,
                JSON);
        JsonNode first = cli.run(command.toArray()).expect(0).json();

        Cli.Ended second = cli.run(Stream.concat(command.stream(), Stream.of("--until-decided"))
                        .toArray())
                .expect(0);

        assertThat(second.err())
                .contains("Going on after " + first.at("/results/0/forks").size() + " pairs");
        assertThat(second.json().at("/results/0/forks/0")).isEqualTo(first.at("/results/0/forks/0"));
    }
}
