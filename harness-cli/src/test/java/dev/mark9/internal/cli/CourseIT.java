package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands that the lessons give, measuring nothing. */
class CourseIT extends EndToEnd {
    private static final Path LESSONS = Manual.ROOT.resolve("harness-samples/src/main/java/dev/mark9/samples");
    private static final String CLI_JAR = "../../harness-cli/target/mark9.jar";
    private static final Pattern COMMAND = Pattern.compile("(?m)^ \\* ((?:mark9|java) .*)$");

    static List<String> lessons() throws IOException {
        try (Stream<Path> files = Files.list(LESSONS)) {
            return files.map(file -> file.getFileName().toString().replace(".java", ""))
                    .filter(name -> name.startsWith("Lesson"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void lessonsAreNumberedInOrderAndListed() throws IOException {
        List<String> lessons = lessons();
        for (int i = 0; i < lessons.size(); i++) {
            assertThat(lessons.get(i)).startsWith(String.format(Locale.ROOT, "Lesson%02d", i + 1));
        }
        assertThat(Manual.text("docs/course.md")).contains(lessons);
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void everyCommandRuns(String lesson) throws Exception {
        String source = Files.readString(LESSONS.resolve(lesson + ".java"));
        List<String> commands =
                COMMAND.matcher(source).results().map(match -> match.group(1)).toList();
        assertThat(commands).isNotEmpty();
        assertThat(source).contains("<p>Look for ");
        Files.copy(Cli.SAMPLES, folder.resolve("benchmarks.jar"));

        for (String command : commands) {
            List<String> words = new ArrayList<>(List.of(command.replaceAll("--forks [1-9]", "--forks 1")
                    .replace("java -jar " + CLI_JAR, "mark9")
                    .split(" ", -1)));
            words.replaceAll(word -> word.replace(CLI_JAR, Cli.JAR.toString()));
            if (words.get(0).equals("java")) {
                words.set(0, Cli.JAVA);
                words.add("0.001");
                assertThat(cli.exec(words.toArray()).await().expect(0).out()).contains("Mark0", "Mark5", "Mark8");
            } else {
                Collections.addAll(words, words.get(1).equals("check") ? BRIEF : SMOKE, "--json=result.json");
                cli.run(words.subList(1, words.size()).toArray()).expect(0);
                assertThat(new ObjectMapper()
                                .readTree(folder.resolve("result.json").toFile())
                                .get("results"))
                        .isNotEmpty()
                        .allSatisfy(result ->
                                assertThat(result.get("benchmark").asText()).contains(lesson));
            }
        }
    }
}
