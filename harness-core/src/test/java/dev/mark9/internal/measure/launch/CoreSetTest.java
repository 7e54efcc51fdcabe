package dev.mark9.internal.measure.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mark9.internal.common.settings.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoreSetTest {
    @TempDir
    Path root;

    /** Four cores with two hardware threads each, numbered as Linux does on x86. */
    private void machine(String allowed) throws IOException {
        Files.writeString(
                Files.createDirectories(root.resolve("proc/self")).resolve("status"),
                "Name:\tjava\nCpus_allowed_list:\t" + allowed + "\n");
        for (int cpu = 0; cpu < 8; cpu++) {
            Files.writeString(
                    Files.createDirectories(root.resolve("sys/devices/system/cpu/cpu" + cpu + "/topology"))
                            .resolve("thread_siblings_list"),
                    cpu % 4 + "," + (cpu % 4 + 4) + "\n");
        }
    }

    @Test
    void aCoresThreadsGoToOneJob() throws IOException {
        machine("0-7");
        assertThat(CoreSet.split(root, 2))
                .extracting(CoreSet::cpus)
                .containsExactly(List.of(0, 4, 1, 5), List.of(2, 6, 3, 7));
        assertThat(CoreSet.split(root, 3))
                .extracting(CoreSet::cpus)
                .containsExactly(List.of(0, 4), List.of(1, 5), List.of(2, 6));
    }

    @Test
    void onlyAllowedProcessorsAreUsed() throws IOException {
        machine("1,2-2,5");
        assertThat(CoreSet.split(root, 2)).extracting(CoreSet::cpus).containsExactly(List.of(1, 5), List.of(2));
        assertThatThrownBy(() -> CoreSet.split(root, 3))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("only 2");
    }

    @Test
    void aSystemThatDoesNotTellIsRefused() {
        assertThatThrownBy(() -> CoreSet.split(root, 2))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("--jobs");
    }

    @Test
    void aForkIsConfinedAndKeepsItsCollector() {
        CoreSet one = new CoreSet(List.of(3));
        assertThat(one.confine(List.of("java"))).containsExactly("taskset", "-c", "3", "java");
        assertThat(one.jvmArgs()).containsExactly("-XX:ActiveProcessorCount=2");
    }
}
