package dev.mark9.internal.gradle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GradleIT {
    private static final String BRIEFLY = " --include work --max-time 1s --explain none";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {8, 9})
    void severalProjectsAreListedRunAndCompared(int major) throws IOException {
        SampleBuild build = new SampleBuild(folder, "projects", major);
        String everything = "--parallel --configuration-cache mark9Run --preset smoke";
        String log = build.gradle(0, everything);
        assertThat(log).contains("No benchmarks to run in this project.", "profiler xperfasm is left out");
        assertThat(log.lastIndexOf(":compile")).isLessThan(log.indexOf(":mark9Run"));
        assertThat(build.root.resolve("library/build/mark9/result.json"))
                .content()
                .contains("example.LibraryBench.sum", "example.TestBench.work", "-Xmx1g");
        assertThat(build.root.resolve("library/build/mark9/result.html")).exists();
        assertThat(build.root.resolve("ported/build/results/jmh/results.json"))
                .content()
                .contains("PortedBench.chosen", "PortedBench.also", "avgt", "given")
                .doesNotContain("leftOut");
        assertThat(build.gradle(0, "--configuration-cache :library:mark9List --include sum --param size=7"))
                .contains("sum size=7")
                .doesNotContain("size=10", "work");
        assertThat(build.gradle(0, "--configuration-cache :library:mark9List --include sum --param size=7"))
                .contains("Reusing configuration cache", "sum size=7");
        assertThat(build.gradle(1, "mark9List --include Typo"))
                .contains("No benchmark in any project passes the filters");

        build.gradle(0, ":library:publishToMavenLocal -Prelease=1");
        assertThat(folder.resolve("repository/example/library/1/library-1.pom"))
                .content()
                .doesNotContain("<dependency>");
        slowDown(build);
        assertThat(build.gradle(1, "--configuration-cache :library:mark9Compare --baseline 1" + BRIEFLY))
                .contains("TestBench.work is slower");
    }

    private static void slowDown(SampleBuild build) throws IOException {
        Path library = build.root.resolve("library/src/main/java/example/Library.java");
        Files.writeString(library, Files.readString(library).replace("sleep(1)", "sleep(30)"));
    }

    @Test
    void aGitRefIsBuiltWithThisGradle() throws IOException {
        SampleBuild build = new SampleBuild(folder, "projects", 9);
        build.run(
                0,
                "sh",
                "-c",
                "git init -q -b main && git add -A && git -c user.name=t -c user.email=t@example.com commit -q -m First");
        slowDown(build);
        assertThat(build.gradle(1, ":library:mark9Compare --baseline git:main" + BRIEFLY + " --include sum"))
                .contains("TestBench.work is slower", "2 unchanged");
        assertThat(build.gradle(0, ":library:mark9Check")).contains("Read 2 benchmarks and tried 0 suspects");
        assertThat(build.gradle(0, ":library:mark9Count --include sum")).contains("bytecodes", "Where the work of");
        assertThat(build.gradle(1, ":library:mark9Compare")).contains("Name what to compare with: --baseline git:main");
        assertThat(build.gradle(1, ":library:mark9Run --prof nothing")).contains("Bad value 'nothing' for --prof");
    }

    @Test
    void kotlinRunsOnItsToolchain() throws IOException {
        SampleBuild build = new SampleBuild(folder, "kotlin", 9);
        SampleBuild.require(System.getenv("JDK25_HOME") != null, "JDK 25, named by JDK25_HOME,");
        build.gradle(0, "mark9Run");
        assertThat(build.root.resolve("build/mark9/result.json"))
                .content()
                .contains("KotlinBench.onTheToolchain")
                .doesNotContain("KotlinBench.broken");
    }

    @AfterAll
    static void stopDaemons() throws IOException {
        SampleBuild.stopDaemons();
    }
}
