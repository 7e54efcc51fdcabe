package dev.mark9.internal.checkout.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What makes a cached build one of another tree, or of another kind. */
class BuildKeyTest {
    @TempDir
    Path folder;

    @TempDir
    Path objects;

    private void git(String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=test", "-c", "user.email=test@example.org"));
        command.addAll(List.of(arguments));
        assertThat(new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .start()
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text);
    }

    @BeforeEach
    void makeProject() throws IOException {
        write("pom.xml", "<project/>");
        write("src/main/java/B.java", "import dev.mark9.*;");
        write(".gitignore", "ignored.txt");
        git("init", "-q");
        git("add", ".");
        git("commit", "-qm", "first");
    }

    private Checkout checkout() throws IOException {
        return new Checkout(folder, "", Settings.parse(List.of()), objects);
    }

    @ParameterizedTest
    @CsvSource({
        "src/main/java/B.java, true",
        "src/main/java/New.java, true",
        "src/main/resources/a.txt, true",
        "pom.xml, true",
        ".mvn/maven.config, true",
        "ignored.txt, false",
        "target/classes/B.class, false",
        "src/main/java/.B.java.swp, false"
    })
    void everyFileThatABuildCouldReadIsInTheKey(String file, boolean differs) throws IOException {
        write(file, "import dev.mark9.*; // edited");
        Checkout checkout = checkout();

        assertThat(checkout.git.tree(checkout.snapshot()).equals(checkout.git.tree("HEAD")))
                .isEqualTo(!differs);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        true | pom.xml | <a>${env.MODE}</a>
        true | sub/pom.xml | <name>env.MODE</name>
        true | build.gradle | System.getenv('MODE')
        true | build.gradle | System.env.MODE
        true | build.gradle.kts | System.getenv()["MODE"]
        true | buildSrc/Plugin.kt | providers.environmentVariable("MODE")
        false | pom.xml | <a>${env.MODES}</a>
        false | README.md | ${env.MODE}
        """)
    void aVariableIsInTheKeyIfTheBuildNamesIt(boolean named, String file, String text) throws IOException {
        write(file, text);

        assertThat(checkout().variablesOfBuild(Map.of("MODE", "fast", "OTHER", "1")))
                .isEqualTo(named ? List.of("MODE=fast") : List.of());
    }
}
