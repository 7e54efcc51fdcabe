package dev.mark9.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mark9.Baseline;
import dev.mark9.Benchmark;
import dev.mark9.Param;
import dev.mark9.internal.TestClasses;
import dev.mark9.internal.data.Labels;
import dev.mark9.internal.model.ComparisonGroup;
import dev.mark9.internal.settings.BadInput;
import dev.mark9.internal.settings.Settings;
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
}
