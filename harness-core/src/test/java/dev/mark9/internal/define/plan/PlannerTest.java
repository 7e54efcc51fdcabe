package dev.mark9.internal.define.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mark9.Baseline;
import dev.mark9.Benchmark;
import dev.mark9.Param;
import dev.mark9.internal.TestClasses;
import dev.mark9.internal.common.data.Labels;
import dev.mark9.internal.common.settings.BadInput;
import dev.mark9.internal.common.settings.Settings;
import dev.mark9.internal.define.model.Case;
import dev.mark9.internal.define.model.ComparisonGroup;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
    static class Sweep {
        @Param({"1", "2"})
        int size;

        @Param
        boolean warm;

        @Benchmark
        void rival() {}

        @Benchmark
        @Baseline
        void base() {}
    }

    static class Wide {
        @Param({"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"})
        int extra;
    }

    static class Crowd {
        @Benchmark
        @Baseline
        void base() {}

        @Benchmark
        void rival(Wide wide) {}
    }

    @Test
    void parametersCrossAndEachCaseMeetsItsBaseline() {
        List<ComparisonGroup> groups = TestClasses.plan(Sweep.class).groups();
        assertThat(groups)
                .extracting(group -> group.cases().get(0).params().toString())
                .containsExactly(
                        "{size=1, warm=false}", "{size=1, warm=true}", "{size=2, warm=false}", "{size=2, warm=true}");
        assertThat(groups).allSatisfy(group -> {
            assertThat(group.cases())
                    .extracting(each -> Labels.method(each.definition().name()))
                    .containsExactly("base", "rival");
            assertThat(group.cases().get(1).params())
                    .isEqualTo(group.cases().get(0).params());
        });
    }

    @Test
    void eachRateHasABaselineOfItsOwn() {
        assertThat(TestClasses.plan(Sweep.class, "--mode=latency", "--rate=10/s,20/s")
                        .groups())
                .hasSize(8)
                .allSatisfy(group -> assertThat(group.cases())
                        .extracting(Case::mode)
                        .containsOnly(group.cases().get(0).mode()));
    }

    @Test
    void aCrowdIsSplitAndEachPartGetsTheBaseline() {
        List<ComparisonGroup> groups = TestClasses.plan(Crowd.class).groups();
        assertThat(groups).extracting(group -> group.cases().size()).containsExactly(8, 4);
        assertThat(groups)
                .allMatch(group -> group.cases().get(0).definition().traits().baseline());
    }

    @Test
    void overridesReplaceValues() {
        assertThat(TestClasses.plan(Sweep.class, "--param=size=7, 1_000", "--param=warm=true", "--exclude=rival")
                        .cases())
                .extracting(each -> each.params().get("size"))
                .containsExactly("7", "1_000");
    }

    @Test
    void repeatedJvmsMakeAMatrix() {
        String jvm = "--jvm=" + System.getProperty("java.home");
        assertThat(TestClasses.plan(Sweep.class, jvm, jvm, "--exclude=base").groups())
                .hasSize(4)
                .allSatisfy(group -> assertThat(group.cases())
                        .extracting(each -> each.side().label())
                        .hasSize(2)
                        .doesNotHaveDuplicates());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "--param=sise=1|They have: size, warm", "--param=size=big|'big' is not a value of type int",
                "--exclude=Sweep|leaves no benchmark", "--jvm=/no/such/java|neither a java executable"
            })
    void badInput(String option, String message) {
        assertThatThrownBy(() -> TestClasses.plan(Sweep.class, option))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message);
    }

    @Test
    void aMistypedFilterGetsASuggestion() {
        assertThatThrownBy(() -> new Planner(Settings.parse(List.of("--include=swep.rival"))).run(TestClasses.source()))
                .hasMessageContaining("Did you mean " + Sweep.class.getCanonicalName() + ".rival?");
    }

    @Test
    void aHugeCrossProductIsRefusedBeforeItIsBuilt() {
        String sizes = IntStream.range(0, 30_000).mapToObj(Integer::toString).collect(Collectors.joining(","));
        assertThatThrownBy(() -> TestClasses.plan(Sweep.class, "--param=size=" + sizes))
                .hasMessageContaining("the limit is 100,000");
    }

    static class Computed {
        @Param(value = "1..4*2", from = "more")
        int size;

        static IntStream more() {
            return IntStream.of(System.getProperty("surefire.real.class.path") == null ? 7 : -1);
        }

        @Benchmark
        void m() {}
    }

    static class Uncomputable {
        @Param(from = "broken")
        int size;

        static int[] broken() {
            return new int[] {Integer.parseInt("no data")};
        }

        @Benchmark
        void m() {}
    }

    private static List<String> sizes(Class<?> type, String... options) {
        return TestClasses.plan(type, options).cases().stream()
                .map(each -> each.params().get("size"))
                .toList();
    }

    @Test
    void valuesComeFromRangesAndFromAMethodInAnotherJvm() {
        assertThat(sizes(Computed.class)).containsExactly("1", "2", "4", "7");
        assertThat(sizes(Uncomputable.class, "param=size=-1..1, 10 .. 35 + 10"))
                .containsExactly("-1", "0", "1", "10", "20", "30");
        assertThatThrownBy(() -> sizes(Uncomputable.class))
                .hasMessageContainingAll("Uncomputable.broken failed", "no data");
        for (String endless : List.of("0..8*2", "1..8*1", "1..8+0", "8..1", "1..1000000")) {
            assertThatThrownBy(() -> sizes(Computed.class, "param=size=" + endless))
                    .hasMessageContainingAll(endless, "nor a rising range");
        }
    }

    @Test
    void eachRateIsACaseOfTheLatencyMode() {
        assertThat(TestClasses.plan(Computed.class, "param=size=1", "mode=latency", "rate=2/ms,30/min")
                        .cases())
                .extracting(each -> each.params().get("(rate)"))
                .containsExactly("2000", "0.5");
        assertThatThrownBy(() -> sizes(Computed.class, "rate=5/s")).hasMessageContaining("Give --mode latency");
        assertThatThrownBy(() -> sizes(Computed.class, "rate=5/s", "mode=latency", "threads=2"))
                .hasMessageContaining("Give --threads 1");
        assertThatThrownBy(() -> sizes(Computed.class, "rate=1,000/s")).hasMessageContaining("no separators");
    }
}
