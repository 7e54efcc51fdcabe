package dev.mark9.internal.measure.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.Benchmark;
import dev.mark9.internal.TestClasses;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.fork.worker.protocol.SampleRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What is seen of a real fork that waits for its turn. */
@Tag("forks")
@EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux shows this")
class IdleForkTest {
    private static final SampleRequest CALL = SampleRequest.single(1, SampleRequest.Round.SAME);

    static class Calls {
        int calls;
        ServerSocket socket;

        @Benchmark
        void listenInSecond() throws IOException {
            if (++calls == 2) {
                socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
            }
        }

        @Benchmark
        int stopInSecond() throws IOException, InterruptedException {
            return ++calls == 2
                    ? new ProcessBuilder("sh", "-c", "sleep 0.5; kill -STOP $PPID; sleep 2; kill -CONT $PPID")
                            .start()
                            .waitFor()
                    : 0;
        }
    }

    private static Fork afterFirstCall(String method, Workspace workspace) {
        Case subject = TestClasses.plan(Calls.class).cases().stream()
                .filter(each -> each.definition().name().endsWith(method))
                .findFirst()
                .orElseThrow();
        Fork fork = Launcher.of(Settings.DEFAULTS, workspace).launch(subject, true, Console.SILENT);
        fork.start(Jobs.of(subject, 0));
        fork.take(CALL);
        return fork;
    }

    @Test
    void whatItHoldsIsSeenThoughItHasNoFolderOfItsOwn() {
        try (Workspace workspace = new Workspace();
                Fork fork = afterFirstCall("listenInSecond", workspace)) {

            assertThat(fork.sharedResource()).isEmpty();
            fork.take(CALL);
            assertThat(fork.sharedResource().orElseThrow()).startsWith("uses port");
        }
    }

    @Test
    void itNoticesBeingStoppedAfterItHasBeenIdle() throws InterruptedException {
        try (Workspace workspace = new Workspace();
                Fork fork = afterFirstCall("stopInSecond", workspace)) {
            Thread.sleep(600);
            assertThat(fork.take(CALL).load().stoppedNanos()).isPositive();
        }
    }
}
