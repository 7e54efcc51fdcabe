package dev.mark9.internal.measure.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.Benchmark;
import dev.mark9.internal.TestClasses;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What spare forks rely on. */
class EarlyLaunchTest {
    static class Marking {
        static final boolean MARKED =
                System.getProperty("mark") != null && new File(System.getProperty("mark")).mkdir();

        @Benchmark
        boolean marked() {
            return MARKED;
        }
    }

    private static Case caseWith(String argument) {
        return TestClasses.plan(Marking.class).cases().get(0).with(List.of(argument), List.of());
    }

    private static Launcher launcher(Workspace workspace) {
        return Launcher.of(Settings.DEFAULTS, workspace).lanes().get(0);
    }

    @ParameterizedTest
    @CsvSource({
        "-Dsize=3, true",
        "-Xmx2g, true",
        "-XX:+UseSerialGC, true",
        "-XX:+UseZGC, false",
        "-XX:+AlwaysPreTouch, false",
        "-javaagent:agent.jar, false",
        "-Dcom.sun.management.jmxremote.port=9010, false"
    })
    void onlyAJvmThatDoesNothingAtItsStartMayBeLaunchedEarly(String argument, boolean may) {
        try (Workspace workspace = new Workspace()) {
            assertThat(launcher(workspace).mayLaunchEarly(caseWith(argument))).isEqualTo(may);
        }
    }

    @Test
    @Tag("forks")
    void noCodeOfTheUsersRunsBeforeTheJob(@TempDir Path folder) {
        Path mark = folder.resolve("mark");
        Case subject = caseWith("-Dmark=" + mark);
        try (Workspace workspace = new Workspace();
                Fork fork = launcher(workspace).launch(subject, true, Console.SILENT)) {
            assertThat(fork.describe()).isNotEmpty();
            assertThat(mark).doesNotExist();
            fork.start(Jobs.of(subject, 0));
            fork.take(SampleRequest.single(1, SampleRequest.Round.SAME));
            assertThat(mark).exists();
        }
    }
}
