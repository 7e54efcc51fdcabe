package dev.mark9.internal.measure.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mark9.internal.common.data.Profile;
import org.junit.jupiter.api.Test;

class CountersTest {
    @Test
    void whatAVirtualMachineDoesNotCountIsLeftOut() {
        String captured = """
                3.33;msec;task-clock;3329567;100.00;0.391;CPUs utilized
                50;;page-faults;3329567;100.00;15.017;K/sec
                <not supported>;;cycles;0;100.00;;
                """;
        assertThat(PerfProfiler.read(captured, 10, "/op"))
                .containsExactly(
                        new Profile.Result("task-clock", 0.333, "msec/op"),
                        new Profile.Result("page-faults", 5, "#/op"));
    }

    /** Made up, in the form that perf has on a processor with two kinds of core. */
    @Test
    void bothKindsOfCoreCountByTheirShareOfTheTime() {
        String output = """
                WARNING: events were regrouped to match PMUs
                1500;;cpu_core/cycles/u;1000;75.00;;
                500;;cpu_atom/cycles/u;1000;25.00;;
                <not counted>;;cpu_atom/instructions/u;0;0.00;;
                8000;;instructions:u;1000;100.00;4.00;insn per cycle
                """;
        assertThat(PerfProfiler.read(output, 100, "/op"))
                .containsExactly(
                        new Profile.Result("cycles", 12.5, "#/op"),
                        new Profile.Result("instructions", 80, "#/op"),
                        new Profile.Result("CPI", 0.15625, "clks/insn"),
                        new Profile.Result("IPC", 6.4, "insns/clk"));
    }

    @Test
    void safepointsAreReadFromTheLogsOfJdk17And25() {
        String log = """
                Safepoint "G1CollectForAllocation", Time since last: 91 ns, Reaching safepoint: 1000000 ns, Cleanup: 5 ns, At safepoint: 7 ns, Total: 3000000 ns
                Safepoint "G1CollectForAllocation", Time since last: 91 ns, Reaching safepoint: 500000 ns, At safepoint: 7 ns, Leaving safepoint: 3 ns, Total: 1000000 ns, Threads: 0 runnable, 12 total
                """;
        assertThat(JvmProfiler.safepoints(log, 2))
                .contains(
                        new Profile.Result("safepoints.pause", 4, "ms"),
                        new Profile.Result("safepoints.pause.count", 2, "#"),
                        new Profile.Result("safepoints.ttsp.avg", 0.75, "ms"));
    }
}
