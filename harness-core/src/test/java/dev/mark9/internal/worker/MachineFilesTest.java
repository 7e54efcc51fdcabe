package dev.mark9.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineFilesTest {
    @TempDir
    Path root;

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text + "\n");
    }

    private List<String> facts() {
        List<String> facts = new ArrayList<>();
        new MachineFiles(root).addTo(facts);
        return facts;
    }

    @Test
    void aLaptopInAContainer() throws IOException {
        write("proc/cpuinfo", "processor\t: 0\nmodel name\t: Some CPU @ 2GHz");
        write("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "powersave");
        write("sys/fs/cgroup/cpu.max", "150000 100000");
        write("sys/class/power_supply/BAT0/status", "Discharging");
        assertThat(facts())
                .containsExactly(
                        "cpu", "Some CPU @ 2GHz", "governor", "powersave", "cpuLimit", "1.5", "onBattery", "true");
    }

    @Test
    void noLimitAndAMouseGiveNoFacts() throws IOException {
        write("sys/fs/cgroup/cpu.max", "max 100000");
        write("sys/class/power_supply/mouse/status", "Discharging");
        write("sys/class/power_supply/mouse/scope", "Device");
        assertThat(facts()).doesNotContain("cpuLimit", "onBattery", "governor");
    }

    @Test
    void theOlderControlGroups() throws IOException {
        write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000");
        write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");
        assertThat(facts()).containsSequence("cpuLimit", "0.5");
    }

    @Test
    void aThreadNameCannotShiftTheFields() throws IOException {
        write("stat", "77 (a) b 9) R 1 2 3 4 5 6 700 8 900");
        try (ProcFile file = ProcFile.open(root.resolve("stat").toString())) {
            assertThat(file.refresh()).isTrue();
            assertThat(List.of(file.field(7), file.field(9))).containsExactly(700L, 900L);
        }
        assertThat(ProcFile.open(root.resolve("absent").toString())).isNull();
    }
}
