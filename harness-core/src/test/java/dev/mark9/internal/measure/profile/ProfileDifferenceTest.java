package dev.mark9.internal.measure.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mark9.internal.SimulatedMachine;
import dev.mark9.internal.Workload;
import dev.mark9.internal.common.data.ComparisonData;
import dev.mark9.internal.common.data.Explanation;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProfileDifferenceTest {
    private static final String HARNESS =
            "dev/mark9/internal/fork/worker/Worker.main_[0];dev/mark9/internal/fork/worker/state/Invoker.time_[j];p/B$Mark9Loop0.run_[j];p/B.m_[i];";
    private static final ComparisonData SLOWER = new SimulatedMachine()
            .compare(Workload.of(100), Workload.of(120))
            .comparisons()
            .get(0);

    private static Samples fork(String... stacks) {
        return AsyncProfile.read(Stream.of(stacks).map(stack -> HARNESS + stack).collect(Collectors.joining("\n")), "");
    }

    private static Explanation explain(Samples older, Samples newer, String... changed) {
        return new ProfileDifference(
                        SLOWER,
                        List.of(older, older),
                        List.of(newer, newer),
                        method -> List.of(changed).contains(method)
                                ? Explanation.Bytecode.CHANGED
                                : method.endsWith("fresh") ? Explanation.Bytecode.NEW : Explanation.Bytecode.SAME)
                .explain("test");
    }

    @Test
    void whatAChangedMethodCallsIsChargedToIt() {
        Explanation why = explain(
                fork("p/L.outer_[j];p/L.hot_[j] 900", "p/L.outer_[j];p/L.cold_[j] 100"),
                fork(
                        "p/L.outer_[j];p/L.hot_[j] 900",
                        "p/L.outer_[j];p/L.cold_[j] 100",
                        "p/L.outer_[j];p/L.cold_[j];p/L.fresh_[j];java/lang/String.format_[j] 200"),
                "p.L.outer",
                "p.L.cold");
        assertThat(why.methods()).singleElement().satisfies(method -> {
            assertThat(List.of(method.method(), method.mostlyIn())).containsExactly("p.L.cold", "p.L.fresh");
            assertThat(method.newNs() - method.oldNs()).isCloseTo(20, within(0.5));
        });
        assertThat(why.newStacks())
                .containsKey("(the loop);p.B.m;p.L.outer;p.L.cold;p.L.fresh;java.lang.String.format");
    }

    @Test
    void unchangedCodeThatGrewIsNamedAndNotTheJdkBelowIt() {
        Explanation why = explain(
                fork("p/L.a_[j] 500", "p/L.b_[j];java/util/HashMap.get_[i] 500"),
                fork("p/L.a_[j] 500", "p/L.b_[j];java/util/HashMap.get_[i] 700"));
        assertThat(why.methods())
                .extracting(Explanation.MethodChange::method, Explanation.MethodChange::bytecode)
                .containsExactly(org.assertj.core.groups.Tuple.tuple("p.L.b", Explanation.Bytecode.SAME));
    }

    @Test
    void anEvenSlowdownOrTooFewSamplesNameNothing() {
        Samples even = fork(
                IntStream.range(0, 10).mapToObj(i -> "p/L.m" + i + "_[j] 1000").toArray(String[]::new));
        assertThat(explain(even, even).methods()).isEmpty();
        assertThat(explain(even, even).note()).contains("nothing clear");
        assertThat(explain(fork("p/L.a_[j] 3"), fork("p/L.b_[j] 3")).note()).contains("too few samples");
    }

    @Test
    void aHotCallThatIsNoLongerInlinedIsNamed() {
        Samples inlined = fork("p/L.outer_[j] 500", "p/L.outer_[j];p/L.small_[i] 500");
        assertThat(explain(inlined, fork("p/L.outer_[j] 500", "p/L.outer_[j];p/L.small_[j] 700"), "p.L.small")
                        .inlining())
                .containsExactly(new Explanation.LostInlining("p.L.outer", "p.L.small"));
        assertThat(explain(inlined, fork("p/L.outer_[j] 500", "p/L.outer_[j];p/L.small_[i] 700"), "p.L.small")
                        .inlining())
                .isEmpty();
    }

    @Test
    void aPoolsWorkStandsInForTheWaitAndIdleThreadsAndFixturesDoNotCount() {
        Samples samples = AsyncProfile.read(
                String.join(
                        "\n",
                        HARNESS + "jdk/internal/misc/Unsafe.park_[j] 100",
                        "java/lang/Thread.run_[0];p/L$$Lambda$7.0x00007f.run_[j];p/L.work_[i] 100",
                        "java/lang/Thread.run_[0];jdk/internal/misc/Unsafe.park_[j] 900",
                        "dev/mark9/internal/fork/worker/state/StateInstance.enterRound_[0];p/B.setUp_[0] 50",
                        "start_thread;GCTaskThread::run 70"),
                "");
        assertThat(samples.time().entrySet().stream()
                        .filter(each -> each.getValue() > 0)
                        .map(each -> each.getKey().stream()
                                .map(Samples.Frame::method)
                                .toList()))
                .containsExactly(List.of("java.lang.Thread.run", "p.L$$Lambda.run", "p.L.work"));
    }
}
