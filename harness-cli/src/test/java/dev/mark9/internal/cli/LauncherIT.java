package dev.mark9.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The launcher's choice of a JDK. An old JVM that is given Mark9's jar exits with 1, which would mean a regression. */
class LauncherIT extends EndToEnd {
    private Path launcher;
    private Path old;
    private Path recent;

    @BeforeEach
    void makeCheckoutAndJdks() throws Exception {
        launcher = Files.copy(Manual.ROOT.resolve("mark9"), folder.resolve("mark9"));
        for (String jar : List.of("harness-cli/target/mark9.jar", "harness-samples/target/benchmarks.jar")) {
            Files.createDirectories(folder.resolve(jar).getParent());
            Files.createFile(folder.resolve(jar));
        }
        old = jdk("1.8.0_392");
        recent = jdk("21");
    }

    /** A folder with no release file, whose programs say their version and what a build would take for its JDK. */
    private Path jdk(String version) throws Exception {
        Path bin = Files.createDirectories(folder.resolve(version).resolve("bin"));
        for (String name : List.of("java", "javac")) {
            Path program = Files.writeString(
                    bin.resolve(name), "#!/bin/sh\necho 'openjdk version \"" + version + "\"' \"for [$JAVA_HOME]\"\n");
            assertThat(program.toFile().setExecutable(true)).isTrue();
        }
        return bin.getParent();
    }

    private Cli.Ended launch(String variable) throws Exception {
        return cli.exec(
                        "env",
                        "-i",
                        "PATH=" + System.getenv("PATH"),
                        "JAVA_HOME_21_X64=" + recent,
                        variable,
                        "sh",
                        launcher)
                .await();
    }

    @Test
    void anOldJdkIsLeftToTheBuildAndMark9TakesANewerOne() throws Exception {
        assertThat(launch("JAVA_HOME=" + old).expect(0).out()).contains("\"21\" for [" + old + "]");
        assertThat(launch("PATH=" + old.resolve("bin") + ":" + System.getenv("PATH"))
                        .expect(0)
                        .out())
                .contains("\"21\" for []");
    }

    @Test
    void aJdkThatWasNamedForMark9IsUsedOrRefused() throws Exception {
        assertThat(launch("MARK9_JAVA_HOME=" + jdk("25.0.1")).expect(0).out()).contains("\"25.0.1\"");
        for (Path home : List.of(old, folder.resolve("absent"))) {
            assertThat(launch("MARK9_JAVA_HOME=" + home).expect(2).err()).contains(home + " has no Java 17 or later");
        }
    }
}
