package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.data.Shell;
import dev.mark9.internal.common.data.StopReason;
import dev.mark9.internal.common.settings.Parsers;
import dev.mark9.internal.common.settings.WarningId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every snippet of the manual is compiled or run. Those for Maven and Gradle are run by the plugins' sample projects. */
class ManualIT extends EndToEnd {
    private static final String NOTHING =
            "class B { @Benchmark void parseWhole() {} @Benchmark void renderWhole() {} }";

    static List<String> pages() throws IOException {
        return Manual.pages();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everySnippetWorks(String page) throws Exception {
        List<Manual.Snippet> snippets = Manual.snippets(page);
        for (Manual.Snippet snippet : snippets) {
            switch (snippet.language()) {
                case "java" -> java(snippet.code());
                case "sh" -> shell(snippet.code());
                case "console" ->
                    shell(snippet.code()
                            .lines()
                            .filter(line -> line.startsWith("$ "))
                            .map(line -> line.substring(2) + "\n")
                            .collect(Collectors.joining()));
                case "xml" -> assertThat(Manual.sampleProjects("pom.xml")).containsIgnoringWhitespaces(snippet.code());
                case "groovy" ->
                    assertThat(Manual.sampleProjects(".gradle")).containsIgnoringWhitespaces(snippet.code());
                case "yaml" -> workflow(snippet.code());
                default -> assertThat(snippet.language()).isEqualTo("text");
            }
        }
        for (MatchResult link : Pattern.compile("]\\((?!http)([^)#]*)#?([^)]*)")
                .matcher(Manual.text(page))
                .results()
                .toList()) {
            Path target = link.group(1).isEmpty()
                    ? Manual.ROOT.resolve(page)
                    : Manual.ROOT.resolve(page).resolveSibling(link.group(1));
            assertThat(target).exists();
            if (!link.group(2).isEmpty()) {
                assertThat(Manual.anchors(target)).as(page).contains(link.group(2));
            }
        }
    }

    @Test
    void everyStopReasonAndWarningIsInTheManual() throws IOException {
        assertThat(Manual.text("docs/method.md"))
                .contains(Arrays.stream(StopReason.values())
                        .map(reason -> "`" + Parsers.spell(reason) + "`")
                        .toList());
        assertThat(Manual.text("docs/results.md"))
                .contains(Arrays.stream(WarningId.values())
                        .map(id -> "`" + id.id() + "`")
                        .toList());
    }

    private void java(String code) throws Exception {
        Files.writeString(folder.resolve(Cli.find("(?<=class )\\w+", code).orElseThrow() + ".java"), code);
        Path classes = cli.compile(
                "java" + code.hashCode(),
                List.of("-proc:none", "-cp", Cli.path(Cli.JAR, System.getProperty("java.class.path"))),
                List.of(code));
        if (code.contains("void main")) {
            assertThat(cli.exec(
                                    Cli.JAVA,
                                    "-cp",
                                    Cli.path(classes, Cli.JAR),
                                    Cli.find("(?<=class )\\w+", code).orElseThrow())
                            .await()
                            .expect(0)
                            .out())
                    .isNotBlank();
        } else {
            cli.run("run", classes, SMOKE).expect(0);
        }
    }

    private void shell(String code) throws Exception {
        for (String line : code.lines().filter(each -> each.startsWith("mvn ")).toList()) {
            if (line.equals("mvn verify")) {
                assertThat(Manual.text(".ci/run")).contains("mvn -B -ntp verify");
            } else {
                assertThat(Manual.sampleProjects("invoker.properties"))
                        .contains("= " + line.substring("mvn ".length()));
            }
        }
        if (Files.notExists(folder.resolve("bin"))) {
            layOutFiles();
        }
        sh(code);
    }

    /** The files that the manual's commands name. */
    private void layOutFiles() throws Exception {
        Cli.require(Cli.onPath("git"), "git");
        installCommands();
        cli.compile("classes", NOTHING);
        sh(
                """
                mkdir -p harness-samples/target results && ln -s bin/mark9 mark9 && cp "$1" benchmarks.jar && cp "$1" harness-samples/target
                cp "$2" results/1.json && cp "$3" lib-1.jar && cp "$3" lib-2.jar
                "$4" cf old.jar -C classes . && cp old.jar new.jar && cp old.jar bench.jar && cp "$5" jmh-benchmarks.jar
                commit() { git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -q --allow-empty -m t; }
                git init -q -b main && git add classes && echo '/*' > .gitignore && commit && git checkout -q -b change && commit""",
                Cli.SAMPLES,
                Manual.ROOT.resolve("harness-core/src/test/resources/formats/v1-run.json"),
                Cli.library("jackson-core"),
                Path.of(Cli.JAVA).resolveSibling("jar"),
                Cli.library("jmh-samples"));
    }

    /** A mark9 that measures only briefly, and a stand-in for Maven. */
    private void installCommands() throws IOException {
        Path bin = Files.createDirectory(folder.resolve("bin"));
        String mark9 = """
 build="--build-command=true --build-output=classes"
 case $* in
     exec*) shift; exec %1$s exec --preset=smoke --cp %2$s "$@";;
     bisect*) %1$s "$@" $build 2>&1 | grep 'is no slower'; exit;;
     *--base*--work-only*) set -- "$@" $build;;
     *--base*) set -- "$@" --preset=smoke $build;;
     check*) set -- "$@" --max-time=300ms --forks=1;;
                    run*|compare*|jmh*) set -- "$@" --preset=smoke --cp %2$s;;
 esac
 exec %1$s "$@"
 """.formatted(
                        Cli.shellCommand(),
                        Shell.line(List.of(Cli.path(
                                Cli.library("jmh-core"), Cli.library("jopt-simple"), Cli.library("commons-math3")))));
        for (Map.Entry<String, String> command :
                Map.of("mark9", mark9, "mvn", "").entrySet()) {
            assertThat(Files.writeString(bin.resolve(command.getKey()), "#!/bin/sh\n" + command.getValue() + "\n")
                            .toFile()
                            .setExecutable(true))
                    .isTrue();
        }
        cli.environment.put("PATH", Cli.path(bin, Path.of(Cli.JAVA).getParent(), System.getenv("PATH")));
        cli.environment.put("MARK9_JAR", Cli.JAR.toString());
    }

    private void sh(String script, Object... arguments) throws Exception {
        cli.exec(Stream.concat(Stream.of("sh", "-ec", script, "sh"), Stream.of(arguments))
                        .toArray())
                .await()
                .expect(0);
    }

    /** The action's script has a test of its own. */
    private void workflow(String yaml) throws Exception {
        assertThat(Manual.text("action.yml")).contains("\n  options:");
        sh("mark9 compare --base main " + Cli.find("(?<=options: ).*", yaml).orElseThrow());
    }
}
