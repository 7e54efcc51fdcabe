package dev.mark9.internal.checkout.project;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BuildFailedTest {
    @Test
    void commonFailuresHaveTheirRemedy() {
        assertThat(new BuildFailed("error: Source option 6 is no longer supported. Use 7 or later.").remedy())
                .contains("JAVA_HOME");
        assertThat(new BuildFailed("error: invalid target release: 23").remedy())
                .contains("JAVA_HOME");
        assertThat(new BuildFailed("Could not resolve dependencies for project p:bench:jar:1").remedy())
                .contains("--build-command");
        assertThat(new BuildFailed("A.java:3: error: ';' expected").remedy()).isEmpty();
    }
}
