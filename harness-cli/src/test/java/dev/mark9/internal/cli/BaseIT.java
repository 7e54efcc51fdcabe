package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mark9.internal.common.data.Labels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Comparisons with a git ref. */
class BaseIT extends EndToEnd {
    private static final String WIDE = "--threshold=50%";

    private Repository repository;

    @BeforeEach
    void makeRepository() throws Exception {
        repository = new Repository(cli);
    }

    private static String pom(String name, String rest) {
        return """
                <project><modelVersion>4.0.0</modelVersion><groupId>example.base</groupId><artifactId>%s</artifactId><version>1-SNAPSHOT</version>%s
                <properties><maven.compiler.release>17</maven.compiler.release></properties>
                <build><directory>out</directory><plugins>
                  <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
                  <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
                </plugins></build></project>""".formatted(name, rest);
    }

    private static List<String> verdicts(JsonNode result) {
        return Stream.concat(
                        result.get("comparisons").valueStream(),
                        result.get("unmatched").valueStream())
                .map(each -> Labels.method(each.get("benchmark").asText()) + " "
                        + (each.path("unchanged").asBoolean()
                                ? "unchanged"
                                : each.has("verdict")
                                        ? "measured"
                                        : each.get("reason").asText()))
                .toList();
    }

    @Test
    void aMavenProjectIsBuiltJudgedAndExplainedAndLeftAsItWas() throws Exception {
        repository.write(
                "pom.xml",
                pom(
                        "root",
                        "<packaging>pom</packaging><profiles><profile><id>a</id><activation><activeByDefault>true</activeByDefault></activation><modules><module>lib</module></modules></profile><profile><id>b</id><modules><module>bench</module></modules></profile></profiles>"));
        repository.write("lib/pom.xml", pom("lib", ""));
        repository.write("mvnw", "#!/bin/sh\ntouch \"$XDG_CACHE_HOME/wrapped\"; exec mvn \"$@\"");
        String base = repository.commit("No benchmarks yet");
        repository.git("checkout", "-q", "-b", "change");
        repository.write("bench/pom.xml", pom("bench", """
                <dependencies><dependency><groupId>example.base</groupId><artifactId>lib</artifactId><version>1-SNAPSHOT</version></dependency>
                <dependency><groupId>org.openjdk.jmh</groupId><artifactId>jmh-core</artifactId><version>1.37</version></dependency></dependencies>"""));
        repository.write(
                "bench/src/main/java/p/Bench.java",
                Repository.BENCHMARK.replaceFirst("}$", "@Benchmark public Object fresh() { return new Fresh(); } }"));
        repository.commit("Benchmarks");
        repository.write("lib/src/main/java/p/Fresh.java", "package p; public class Fresh {}");
        repository.sleepFor(30);
        Map<Path, String> before = repository.fingerprint();

        Path json = folder.resolve("r.json");
        Cli.Ended ended = cli.run(
                        "compare",
                        "--base=main",
                        "--max-time=1s",
                        WIDE,
                        "--json",
                        json,
                        "--format=markdown",
                        "--html",
                        folder.resolve("r.html"))
                .expect(1);

        assertThat(repository.fingerprint()).isEqualTo(before);
        assertThat(folder.resolve("cache/wrapped")).exists();
        assertThat(ended.out())
                .startsWith("**Regression: 1 slower, 1 unchanged, 1 added** · worst +")
                .contains(" · main " + base.substring(0, 10) + " → change ")
                .contains("with uncommitted changes", "mostly in Thread.sleep; its bytecode changed");
        JsonNode result = cli.run("report", json, JSON).json();
        assertThat(verdicts(result)).containsExactly("work measured", "other unchanged", "fresh added");
        assertThat(result.at("/comparisons/0/explanation/methods/0/method").asText())
                .isEqualTo("p.Lib.work");
        assertThat(result.at("/comparisons/0/explanation/profiler").asText()).isEqualTo("async-profiler");
        try (Browser browser = new Browser(cli, folder.resolve("r.html"))) {
            browser.await("document.querySelector('#change [aria-label^=Old] canvas')");
            assertThat(browser.evaluate(
                                    "document.querySelector('section').id + document.querySelector('h2').textContent")
                            .asText())
                    .isEqualTo("changeBench.work");
            assertThat(browser.evaluate("document.querySelector('#change .flame').textContent")
                            .asText())
                    .contains("Lib.work");
            assertThat(browser.complaints()).isEmpty();
        }
        assertThat(cli.run("compare", "--base=main", "--include=other")
                        .expect(0)
                        .err())
                .doesNotContain("Building");
    }

    @Test
    void aChangeToTheDocsMeasuresNothing() throws Exception {
        String options = repository.withScript();
        repository.commit("First");
        repository.write("README.md", "Words");
        JsonNode result =
                cli.run("compare", "--base=HEAD", options, JSON).expect(0).json();
        assertThat(verdicts(result)).containsExactly("other unchanged", "work unchanged");
        assertThat(result.get("results")).isEmpty();
    }

    @Test
    void todaysBenchmarksRunOnBothSidesEvenAmongTheLibrarysClasses() throws Exception {
        String options = repository.withScript();
        repository.write("input.txt", "1");
        repository.commit("First");
        repository.write("input.txt", "2");
        repository.write(
                "lib/src/main/java/p/Bench.java",
                Repository.BENCHMARK
                        .replace("Lib.work();", "Lib.work(); Lib.work();")
                        .replace(
                                "int other() { return",
                                "int other() throws Exception { new java.io.FileReader(\"input\".concat(\".txt\")).close(); return"));
        JsonNode result = cli.run("compare", "--base=main", options, "--forks=1", BRIEF, NO_GATE, JSON)
                .expect(0)
                .json();
        assertThat(verdicts(result)).containsExactly("other measured", "work unchanged");
        assertThat(result.at("/comparisons/0/measuredBecause").asText()).contains("input.txt, which changed");
    }

    @Test
    void aConstantThatJavacCopiedIntoABenchmarkIsAChangeEvenIfGitIsToldToOverlookIt() throws Exception {
        String options = repository.withScript();
        String other = "lib/src/main/java/p/Other.java";
        repository.write(other, "package p; public class Other { public static final int SIZE = 1; }");
        repository.write("lib/src/main/java/p/Bench.java", Repository.BENCHMARK.replace("Other.get()", "Other.SIZE"));
        repository.commit("First");
        repository.git("update-index", "--assume-unchanged", other);
        repository.write(other, "package p; public class Other { public static final int SIZE = 2; }");
        Cli.Ended ended = cli.run(
                        "compare", "--base=main", "--include=other", options, "--forks=1", BRIEF, NO_GATE, JSON)
                .expect(0);
        assertThat(verdicts(ended.json())).containsExactly("other measured");
        assertThat(ended.json().at("/comparisons/0/measuredBecause").asText()).contains("Bench");
        assertThat(ended.err()).doesNotContain("nothing can differ");
    }

    @Test
    void eachObstacleIsNamedWithItsRemedy() throws Exception {
        assertThat(cli.run("compare").expect(2).err()).contains("has no commit yet");
        repository.write("lib/src/main/java/p/Broken.java", "broken");
        repository.commit("First");
        assertThat(cli.run("compare", "--base=mian").expect(2).err()).contains("no commit 'mian'", "main", "git fetch");
        assertThat(cli.run("compare", "--base=main").expect(2).err())
                .contains("no pom.xml or Gradle build", "--build-command");
        repository.write("pom.xml", pom("root", ""));
        assertThat(cli.run("compare", "--base=main").expect(2).err()).contains("has no benchmarks", "@Benchmark");
        String options = repository.withScript();
        assertThat(cli.run("compare", "--base=main", options).expect(2).err())
                .contains("The work tree does not build", "Broken.java");
        assertThat(cli.run(
                                "compare",
                                "--base=main",
                                "--build-command=sleep 999",
                                "--build-output=out",
                                "--time-limit=1s")
                        .expect(2)
                        .err())
                .contains("--time-limit ran out");
        repository.commit("Second");
        Files.delete(repository.root.resolve("lib/src/main/java/p/Broken.java"));
        assertThat(cli.run("compare", "--base=main", options).expect(2).err())
                .contains("The base, ", "does not build", "Broken.java", "rebase");

        repository.git("branch", "older", "HEAD~1");
        repository.git(
                "clone",
                "-q",
                "--depth=1",
                "--no-single-branch",
                repository.root.toUri().toString(),
                folder.resolve("shallow").toString());
        cli.directory = folder.resolve("shallow");
        assertThat(cli.run("compare", "--base=older").expect(2).err()).contains("shallow", "git fetch --unshallow");
    }

    @Test
    void anInterruptedBuildLeavesNothing() throws Exception {
        repository.withScript();
        repository.commit("First");
        Map<Path, String> before = repository.fingerprint();
        Path pid = folder.resolve("pid");
        Cli.Started started = cli.start(
                "compare",
                "--base=main",
                "--build-output=out",
                "--build-command=rm -r lib; echo $$ > '" + pid + "'; exec sleep 600");
        new Cli.Started(
                        started.process(),
                        pid,
                        Files.writeString(pid, "", StandardOpenOption.CREATE, StandardOpenOption.APPEND))
                .awaitError("\\d+\\n");
        ProcessHandle build =
                ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();
        started.process().destroy();
        started.await();
        Cli.awaitEnd(build);
        assertThat(repository.fingerprint()).isEqualTo(before);
        assertThat(folder.resolve("cache/mark9/builds")).isEmptyDirectory();
    }

    @Test
    void bisectSkipsABrokenCommitAndCanBeResumed() throws Exception {
        String options = repository.withScript();
        String good = repository.commit("Good");
        repository.commit("Nothing");
        repository.write(Repository.LIBRARY, "broken");
        repository.commit("Broken");
        repository.sleepFor(1);
        repository.commit("Mended");
        repository.sleepFor(30);
        String slow = repository.commit("Slow");
        Object[] command = {
            "bisect", good, "main", "--include=work", options, "--max-time=1s", WIDE, "--explain=jfr", "--resume"
        };
        Cli.Started first = cli.start(command);
        first.awaitError("\\.\\.\\w+: \\+");
        first.process().destroy();
        first.await();

        Cli.Ended ended = cli.run(command).expect(0);
        assertThat(ended.err()).contains("Resuming after 1 comparison", "because it does not build", ": unchanged");
        assertThat(ended.out()).contains("p.Lib.work: ").endsWith("First slow commit: " + slow + " Slow\n");
        assertThat(cli.run("bisect", good, "main", "--include=other", options)
                        .expect(2)
                        .err())
                .contains("is no slower", "the same code");
        assertThat(cli.run("bisect", "main", good, options).expect(2).err()).contains("not an ancestor");
    }

    @Test
    void theActionJudgesShardsOfAShallowCheckoutAsOne() throws Exception {
        String options = repository.withScript();
        repository.write("mark9-thresholds.txt", "work 50%");
        repository.commit("First");
        repository.git("checkout", "-q", "-b", "change");
        repository.sleepFor(30);
        repository.commit("Slow");
        repository.git(
                "clone",
                "-q",
                "--depth=1",
                repository.root.toUri().toString(),
                folder.resolve("checkout").toString());
        cli.directory = folder.resolve("checkout");
        Path mark9 = Files.writeString(folder.resolve("mark9"), "#!/bin/sh\nexec " + Cli.shellCommand() + " \"$@\"");
        assertThat(mark9.toFile().setExecutable(true)).isTrue();
        Path temporary = Files.createDirectory(folder.resolve("runner"));
        cli.environment.putAll(Map.of(
                "MARK9",
                mark9.toString(),
                "RUNNER_TEMP",
                temporary.toString(),
                "GITHUB_OUTPUT",
                folder.resolve("output").toString(),
                "MARK9_BASE",
                "main"));
        String given = Files.readString(Path.of(options.substring(1))) + " --max-time=1s --explain=none";

        assertThat(action(0, Map.of("MARK9_SHARD", "1/2", "MARK9_OPTIONS", given)))
                .contains("Shard 1 of 2");
        assertThat(action(2, Map.of("MARK9_MERGE", temporary.toString())))
                .startsWith("**Not everything could be judged");
        action(0, Map.of("MARK9_SHARD", "2/2", "MARK9_OPTIONS", given));
        assertThat(action(1, Map.of("MARK9_MERGE", temporary.toString())))
                .startsWith("**Regression: 1 slower, 1 unchanged**")
                .contains("Its own threshold is 50%");
        assertThat(action(2, Map.of("MARK9_OPTIONS", "--threshold '$(touch ran)'")))
                .startsWith("**Mark9 could not compare**")
                .contains("$(touch ran)");
        assertThat(action(2, Map.of("MARK9_OPTIONS", "--output elsewhere.md"))).isEmpty();
    }

    /** Runs the action's script with these inputs, and returns the job's summary. */
    private String action(int status, Map<String, String> inputs) throws Exception {
        Path summary = Files.createTempFile(folder, "summary", ".md");
        Stream.of("MARK9_SHARD", "MARK9_OPTIONS", "MARK9_MERGE")
                .forEach(name -> cli.environment.put(name, inputs.getOrDefault(name, "")));
        cli.environment.put("GITHUB_STEP_SUMMARY", summary.toString());
        cli.exec("sh", Manual.ROOT.resolve("action/run.sh")).await().expect(status);
        return Files.readString(summary);
    }
}
