package dev.mark9.internal.fork.worker.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.fork.worker.protocol.HarnessThreads;
import dev.mark9.internal.fork.worker.protocol.Signal;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @Test
    void theTightestOfNestedControlGroupsCounts() throws IOException {
        write("proc/self/cgroup", "0::/kubepods/pod1/job");
        write("sys/fs/cgroup/kubepods/cpu.max", "800000 100000");
        write("sys/fs/cgroup/kubepods/pod1/cpu.max", "50000 100000");
        write("sys/fs/cgroup/kubepods/pod1/job/cpu.max", "max 100000");
        assertThat(facts()).containsSequence("cpuLimit", "0.5");
    }

    @Test
    void nestedOlderControlGroups() throws IOException {
        write("proc/self/cgroup", "4:memory:/other\n3:cpu,cpuacct:/docker/a");
        write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1");
        write("sys/fs/cgroup/cpu/docker/a/cpu.cfs_quota_us", "150000");
        write("sys/fs/cgroup/cpu/docker/a/cpu.cfs_period_us", "100000");
        assertThat(facts()).containsSequence("cpuLimit", "1.5");
    }

    @Test
    void anArmProcessorIsKnownByItsNumbers() throws IOException {
        write(
                "proc/cpuinfo",
                "processor\t: 0\nBogoMIPS\t: 243.75\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU variant\t: 0x3\nCPU part\t: 0xd0c");
        assertThat(facts()).containsSequence("cpu", "ARM implementer 0x41 part 0xd0c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"C2 CompilerThre", "C2 Comp..hread0", "C1 Compil..ead1"})
    void threadsAreToldApartHoweverTheirNamesAreCut(String compiler) throws IOException {
        List<String> names = List.of("java", compiler, "pool-1-thread-1", HarnessThreads.LISTENER);
        for (int id = 0; id < names.size(); id++) {
            write("task/" + id + "/comm", names.get(id));
            write("task/" + id + "/schedstat", (int) Math.pow(10, id + 1) + " 1 5");
        }
        try (ThreadMonitor threads = new ThreadMonitor(root.resolve("task").toFile(), "0")) {
            threads.update(true);
            assertThat(List.of(threads.compilerNanos, threads.helperNanos, threads.runNanos, threads.waitNanos))
                    .containsExactly(101L, 1000L, 1010L, 2L);
        }
    }

    @Test
    void otherProcessesCountOnlyOnTheCoresThatThisOneMayUse() throws IOException {
        write("self/status", "Name:\tjava\nCpus_allowed_list:\t1,10-11\nMems_allowed:\t1");
        String stat = "cpu  0 0 0 9 0\ncpu0 0 0 0 0 0\ncpu1 0 0 0 %d 0\ncpu10 0 0 0 0 %1$d\ncpu11 0 0 0 0 0\nintr 5";
        write("stat", stat.formatted(0));
        write("self/stat", "7 (java) S 0 0 0 0 0 0 0 0 0 0 0 0 0 0 20");
        try (CpuMonitor cpus = new CpuMonitor(root.toFile())) {
            long before = cpus.foreignNanos(0).orElseThrow();
            write("stat", stat.formatted(40));
            write("self/stat", "7 (java) S 0 0 0 0 0 0 0 0 0 0 100 20 0 0 20");
            assertThat(cpus.foreignNanos(1_000_000_000).orElseThrow() - before).isEqualTo(1_000_000_000);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2020, 0, 0, 2000",
        "2020, 2000, 0, 0",
        "50, 0, 0, 0",
        "300, -1, 0, 0",
        "2020, -1, 1900, 0",
        "2020, -1, 0, 2000"
    })
    void onlyAnOversleepThatNothingExplainsIsAStop(long sleptMs, long busyMs, long collectedMs, long stoppedMs) {
        assertThat(PauseDetector.stopped(
                        1_000_000 * sleptMs, busyMs < 0 ? Signal.ABSENT : 1_000_000 * busyMs, 1_000_000 * collectedMs))
                .isEqualTo(1_000_000 * stoppedMs);
    }

    @Test
    void withoutTheJvmsTotalLiveThreadsAreAddedUp() throws Exception {
        AllocationMonitor monitor =
                new AllocationMonitor((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean(), null);
        ExecutorService pool = Executors.newSingleThreadExecutor();
        long before = monitor.all();
        assertThat(pool.submit(() -> new byte[50_000_000]).get()).hasSize(50_000_000);
        assertThat(monitor.all() - before).isGreaterThan(50_000_000);
        pool.shutdown();
    }
}
