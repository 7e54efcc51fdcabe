package dev.mark9.internal.define.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.mark9.Baseline;
import dev.mark9.Benchmark;
import dev.mark9.Blackhole;
import dev.mark9.IgnoreWarnings;
import dev.mark9.OperationsPerCall;
import dev.mark9.Param;
import dev.mark9.Setup;
import dev.mark9.internal.TestClasses;
import dev.mark9.internal.common.settings.BadInput;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings({"unused", "ClassCanBeStatic"})
class MalformedTest {
    static class Broken {
        static class Hidden {
            @Benchmark
            private void secret() {}
        }

        static class Arguments {
            Arguments(int size) {}

            @Benchmark
            void text(String text) {}

            @Benchmark
            void twoIndexes(int a, int b) {}
        }

        class Inner {
            @Benchmark
            void run() {}
        }

        abstract static class Lonely {
            @Benchmark
            void run() {}
        }

        static class Params {
            @Param("1")
            final int fixed = 0;

            @Param("x")
            int number;

            @Param("1")
            List<String> list;

            @Param("FORTNIGHTS")
            TimeUnit unit;

            @Benchmark
            void run() {}
        }

        static class Twins {
            @Benchmark
            @Baseline
            void same() {}

            @Benchmark
            @Baseline
            void same(Blackhole sink) {}
        }

        static class Odd {
            @Baseline
            void unmarked() {}

            @Benchmark
            @Setup
            @OperationsPerCall(0)
            @IgnoreWarnings("gc")
            void both() {}
        }

        static class Circle {
            @Setup
            void up(Circle self) {}

            @Benchmark
            void run() {}
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "Hidden.secret|must not be private|Remove 'private'",
                "Arguments|constructor without arguments|Add one",
                "Arguments.text|cannot take java.lang.String|@Param",
                "Arguments.twoIndexes|cannot take int|@Param",
                "Inner|an inner class|Declare it 'static'",
                "Lonely|abstract class|concrete",
                "Params.fixed|must not be final|Remove 'final'",
                "Params.number|'x' is not a value of type int|Correct",
                "Params.list|not java.util.List|Take a String",
                "Params.unit|'FORTNIGHTS' is not one of NANOSECONDS|Correct",
                "Twins.same|two benchmarks have this name|Rename",
                "Twins|one @Baseline|Keep one",
                "Odd.unmarked|must be a benchmark|Add @Benchmark",
                "Odd.both|both a benchmark and a fixture|Remove",
                "Odd.both|at least 1|Correct",
                "Odd.both|'gc', which is no warning|gc-heavy",
                "Circle|need it in turn|Break the cycle"
            })
    void allAreReportedAtOnceWithMemberRuleAndFix(String member, String rule, String fix) {
        Throwable thrown = catchThrowable(() -> TestClasses.plan(Broken.class));
        assertThat(thrown).isInstanceOf(BadInput.class);
        assertThat(thrown.getMessage().lines())
                .anySatisfy(line -> assertThat(line).contains("Broken." + member + ":", rule, fix));
    }
}
